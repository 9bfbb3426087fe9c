"""All that one server keeps for studying finished deals."""

from lead.tables.hall import Hall
from lead.tables.study.post import Post
from lead.tables.study.reviewer import Reviewer
from lead.tables.study.shelf import Shelf


class Desk:
    def __init__(self, hall: Hall) -> None:
        self.shelf = Shelf(hall)
        self.reviewer = Reviewer(hall.thinker)
        self.post = Post(hall)
