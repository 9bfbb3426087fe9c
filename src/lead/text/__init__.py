"""Facts into words: the languages and their catalogues, names, and the rulebook."""
