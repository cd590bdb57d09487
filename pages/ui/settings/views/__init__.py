"""The settings that belong to one page. They change what is shown, and never the experiment."""
