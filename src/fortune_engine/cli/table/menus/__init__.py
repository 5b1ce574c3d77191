"""The players' menus, and the questions that all menus share."""
