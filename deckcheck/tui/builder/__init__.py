"""The interactive builder. It shows what the workbench says, and holds no rules of its own."""
