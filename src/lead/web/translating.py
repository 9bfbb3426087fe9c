"""The reader's language: which it is, and its catalogue as the scripts read it."""

import json
from functools import cache

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import Route

from lead.text.languages import Language, Translation, language, language_codes, preferred_language


def language_of(request: HTTPConnection) -> Language:
    """Browsers list languages with the most wanted first, so their weights add nothing."""
    wanted = request.headers.get("accept-language", "").split(",")
    return preferred_language([each.partition(";")[0].strip() for each in wanted])


async def catalogue(request: Request) -> Response:
    code = request.path_params["language"]
    if code not in language_codes() or not isinstance(found := language(code), Translation):
        raise HTTPException(404)
    return Response(_script(found), media_type="text/javascript")


@cache
def _script(translation: Translation) -> str:
    """Only the texts that scripts use. The rule of plurals is C, which is also JavaScript."""
    texts = {}
    for message in translation.catalogue:
        if not message.fuzzy and any(file.endswith(".js") for file, _ in message.locations):
            key = message.id[0] if message.pluralizable else message.id
            forms = message.string if message.pluralizable else [message.string]
            texts[f"{message.context}\x04{key}" if message.context else key] = forms
    form = f"(n) => Number({translation.catalogue.plural_expr})"
    return f"globalThis.catalogue = {{ form: {form}, texts: {json.dumps(texts)} }};\n"


ROUTES = [Route("/catalogue/{language}.js", catalogue)]
