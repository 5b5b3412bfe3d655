PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed
JS_READY := node_modules/.installed

.PHONY: demo test lint lint-js bench

demo: $(READY)
	$(BIN)/gridprix build demo/pencil.toml --out out/pencil
	$(BIN)/gridprix build demo/sudoku.toml --out out/sudoku

test: $(READY)
	$(BIN)/pytest -n auto --dist worksteal

lint: $(READY) lint-js
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-js: $(JS_READY)
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/tsc

bench: $(READY)
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[bench]'
	$(BIN)/python -m benchmarks

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	$(BIN)/python -m compileall -q src
	touch $@

$(JS_READY): package.json package-lock.json
	npm ci --no-audit --no-fund
	touch $@
