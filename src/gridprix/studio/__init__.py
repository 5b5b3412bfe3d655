"""The browser player and the setter's editor.

Python draws, judges and solves. The JavaScript in `static/` only moves tokens about: it knows no
rule and no genre.
"""
