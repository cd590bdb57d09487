"""The settings: their fields, their values, and the link that holds them."""
