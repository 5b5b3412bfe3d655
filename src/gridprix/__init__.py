"""Set, prove, print and run logic-puzzle contests."""
