"""The setup page: settings, the phrase book and a place to try typing, served to the user's own browser.

`server` listens and `access` decides who is answered. Each screen is a Flask blueprint with templates in data/. A form
is answered with the parts of the page that change, and data/static/page.js puts them in place by their ids.
"""
