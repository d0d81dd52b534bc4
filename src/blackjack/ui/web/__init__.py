"""The table in a browser.

`server` lets the right people in and carries their messages, `room` and its helpers answer them,
`views` turns the game into what a page shows, and `page` is what the browser runs.
"""
