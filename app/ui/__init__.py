"""The Textual app: screens that answer keys, and widgets that draw what they are given."""
