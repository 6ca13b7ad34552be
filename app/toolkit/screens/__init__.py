"""The kinds of screen: what they all share, drawn screens, and screens of widgets."""
