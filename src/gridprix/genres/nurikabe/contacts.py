"""The wall's connection, said of whole islands, which is what makes large ones tractable.

Two islands are in contact where they meet at a corner between two black cells. An island is in
contact with the outline, or with a hole, once for each stretch of it that a black cell ends. A ring
of contacts would have black cells inside it and outside it, whatever the islands' shapes.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise, product

from gridprix.grid import Cell, Shape, reach
from gridprix.sat import Clause, Model, Truth

PATIENCE = 12
"""Most puzzles are done within so many candidates, and sooner than these clauses are written."""

_MOST_CONTACTS = 200_000

Owners = dict[Cell, dict[Cell, int]]
"""For each cell, the clues that may own it."""
Node = Cell | int
"""An island's clue, or the number of a shore."""


def forbid_rings(m: Model, shape: Shape, black: Mapping[Cell, int], owners: Owners) -> None:
    if 2 * sum(len(clues) ** 2 for clues in owners.values()) > _MOST_CONTACTS:
        return
    places: dict[tuple[Node, Node], list[int]] = defaultdict(list)
    for a, b, c, d in shape.blocks:
        for one, other, *between in (a, d, b, c), (b, c, a, d):
            for (first, x), (second, y) in product(owners[one].items(), owners[other].items()):
                if first == second:
                    m.add(-x, -y, *(-black[cell] for cell in between))
                else:
                    places[min(first, second), max(first, second)].append(-m.any_of([-x, -y]))
    for shore, walk in enumerate(shape.shores):
        for cell, following in pairwise([*walk, walk[0]]):
            for root, x in owners[cell].items():
                places[shore, root].append(-m.any_of([-x, -black[following]]))
    for literals in places.values():
        m.at_most_one(literals)
    contacts = {pair: m.any_of(literals) for pair, literals in places.items()}
    m.lazy(lambda truth: _rings(contacts, truth))


def _rings(contacts: Mapping[tuple[Node, Node], int], truth: Truth) -> Iterator[Clause]:
    """A cut for each contact that closes a ring with those before it."""
    links: dict[Node, dict[Node, int]] = defaultdict(dict)
    for (start, end), contact in contacts.items():
        if contact in truth:
            if start in (distance := reach([end], links, links)):
                ring, node = [contact], start
                while node != end:
                    nearer = min(links[node], key=distance.__getitem__)
                    ring.append(links[node][nearer])
                    node = nearer
                yield [-literal for literal in ring]
            links[start][end] = links[end][start] = contact
