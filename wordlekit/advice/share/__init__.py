"""The grids of coloured squares that players share, alone or in a group's chat.

`senders` and `blocks` read the text, `grids` keeps the sound games, `deduction` finds the words
behind them, `standings` counts the scores, and `review` puts those together.
"""
