"""`gridprix edit`: setting a puzzle in the browser.

A draft is a `Puzzle` that need not be valid yet. Each edit is a function from one draft to the
next, and which edits there are follows from the types of the genre's keys.
"""

from gridprix.studio.editor.editing import Editor, edit

__all__ = ["Editor", "edit"]
