"""Values into HTML, escaped, with a policy under which nothing but the page's own style can load or run."""

import base64
import hashlib
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from core.language import spoken
from core.numbers import ordinal, say_n
from core.typed import listed

_STYLE = (files("bot.web") / "templates" / "style.css").read_text(encoding="utf-8")
_HASH = base64.b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()
POLICY = f"default-src 'none'; style-src 'sha256-{_HASH}'; img-src data:; base-uri 'none'; form-action 'none'"


def _say(template: str, sense: str = "", /, **fields: object) -> Markup:
    """Like `say`, but a field may be a template's own markup, such as a link. All else is escaped."""
    return escape(spoken().translate(template, sense)).format(**fields)


_templates = Environment(
    loader=PackageLoader("bot.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.globals.update(style=Markup(_STYLE), policy=POLICY, spoken=spoken, say=_say, say_n=say_n)
_templates.filters.update(ordinal=ordinal, listed=listed)
_templates.policies["urlize.rel"] = "nofollow noopener noreferrer"


def fill(template: str, **values: object) -> bytes:
    return _templates.get_template(template).render(values).encode(errors="replace")
