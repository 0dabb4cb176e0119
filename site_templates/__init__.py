"""The site's Jinja2 templates and its style sheet."""
