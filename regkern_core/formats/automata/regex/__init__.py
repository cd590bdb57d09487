"""Regular expressions, as students and programmers write them.

The text is cut into `tokens`. Signs that could mean two things are asked about in `doubts` and in `plus`.
`building` turns the tokens into a DFA, and `reading` does all of this in order.
"""
