"""The exercise: run a learner's own textbook functions and say what is wrong with them.

`checker` runs a `solution` on the `cases` of each of the `tasks`. `training` and `predicting` judge what
comes back, and name a mistake only when making it on purpose (`habits`) gives the same numbers.
"""
