"""Learning the game: the way into the guided deal, How to play, and the page of advice."""

from functools import cache

from markdown_it import MarkdownIt
from markupsafe import Markup
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lead.coach.habits import MOST_HONOURS, habits
from lead.rules.options import MAX_PLAYERS, MIN_PLAYERS, Rules, Variant
from lead.rules.outcome import Outcome
from lead.service import limits
from lead.tables.guide.script import guided_game
from lead.text import rulebook
from lead.text.languages import Language
from lead.text.variants import IDLE_CALL, VARIANT_LINES
from lead.web.choice import changed_choice, remember_choice, remembered_choice
from lead.web.forms import VARIANT_OPTIONS, FieldError, form_fields, read_rules
from lead.web.visit import Visit

# The rulebook's worked deal.
BIDDER, PARTNER, TRICKS, BIDS = 0, 2, (5, 3, 4, 1), (4, 8, 10)

_markdown = MarkdownIt("commonmark", {"html": False, "typographer": True}).enable(
    ["table", "smartquotes"]
)


@cache
def rules_html(passage: str) -> Markup:
    return Markup(_markdown.render(passage))


def lesson_html(topic: str, variant: Variant, language: Language) -> Markup:
    passages = rulebook.lesson(topic, variant, language.folder)
    if topic == ("call" if variant is Variant.SEPARATE else "partner"):
        passages.append(language.say(VARIANT_LINES[variant]))
    return Markup().join(map(rules_html, passages))


async def how_to_play(request: Request) -> Response:
    visit = Visit(request)
    await visit.registry.rules_ready()
    return visit.page(
        "rules.html",
        chapters=rulebook.chapters(visit.language.folder),
        html=rules_html,
        variant=remembered_choice(visit).rules.variant,
        variants=VARIANT_OPTIONS,
        bids=BIDS,
        outcomes=[
            Outcome(Rules(variant=variant), BIDDER, bid, PARTNER, TRICKS)
            for variant in Variant
            for bid in BIDS
        ],
    )


async def advice(request: Request) -> Response:
    visit = Visit(request)
    try:
        rules = read_rules(request.query_params, remembered_choice(visit).rules)
    except FieldError as error:
        raise HTTPException(400, str(error)) from None
    return visit.page(
        "learn/advice.html",
        rules=rules,
        habits=habits(rules),
        variants=VARIANT_OPTIONS,
        table_sizes=range(MIN_PLAYERS, MAX_PLAYERS + 1),
        most_honours=MOST_HONOURS,
        idle_call=IDLE_CALL,
    )


async def invitation(request: Request) -> Response:
    return _invitation_page(Visit(request))


async def start(request: Request) -> Response:
    visit, fields = Visit(request), await form_fields(request)
    try:
        choice = changed_choice(visit, {"variant": fields.get("variant", "")})
    except FieldError as error:
        return _invitation_page(visit, str(error))
    visit.spend(limits.NEW_TABLES)
    await visit.registry.rules_ready()
    code = await visit.registry.add(guided_game(choice.rules.variant, visit.player, choice.name))
    return remember_choice(visit, choice, visit.redirect(f"/t/{code}"))


def _invitation_page(visit: Visit, error: str = "") -> Response:
    variant = remembered_choice(visit).rules.variant
    return visit.page(
        "learn/start.html",
        422 if error else 200,
        error=error,
        variant=variant,
        variants=VARIANT_OPTIONS,
        basics=lesson_html("basics", variant, visit.language),
    )


ROUTES = [
    Route("/rules", how_to_play),
    Route("/advice", advice),
    Route("/learn", invitation),
    Route("/learn", start, methods=["POST"]),
]
