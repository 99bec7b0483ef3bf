"""Checking requests against Discord's own description of its API."""

import json
import re
from functools import cache

from jsonschema import Draft202012Validator, ValidationError, validators

from tests.support.shared import OPENAPI


def check_against_spec(requests):
    for request in requests:
        method = request.method.lower()
        template = _template(method, request.path)
        assert template, f"Discord has no {request.method} {request.path}"
        if "requestBody" in _spec()["paths"][template][method]:
            body = (
                f"#/paths/{template.replace('/', '~1')}/{method}/requestBody/content/application~1json/schema"
            )
            faults = _faults(body, json.dumps(request.json))
            assert not faults, f"{request.method} {request.path}: {faults}"


@cache
def _spec():
    spec = json.loads(OPENAPI.read_bytes())
    spec["components"]["schemas"]["SnowflakeType"]["type"] = ["string", "integer"]  # Discord takes either
    return spec


@cache
def _routes():
    """Those with the fewest parameters first, so that `@original` is not taken for a message's ID."""
    templates = sorted(_spec()["paths"], key=lambda it: it.count("{"))
    return [(re.compile(re.sub(r"\{\w+}", "[^/]+", it)), it) for it in templates]


@cache
def _template(method, path):
    return next(
        (it for route, it in _routes() if route.fullmatch(path) and method in _spec()["paths"][it]), None
    )


def _at(reference):
    found = _spec()
    for step in reference.split("/")[1:]:
        found = found[step.replace("~1", "/")]
    return found


@cache
def _validator(reference):
    return _Validator(_at(reference))


@cache
def _faults(reference, text):
    """Remembered for each part of a body, as most rows, buttons and embeds recur."""
    errors = _validator(reference).iter_errors(json.loads(text))
    return [f"{error.json_path}: {error.message}" for error in errors]


def _follow(_validator, reference, instance, _schema):
    yield from map(ValidationError, _faults(reference, json.dumps(instance)))


def _fit(branch, instance):
    """Whether it is for that `type`, and how many of the fields it knows."""
    if not isinstance(instance, dict):
        return True, 0
    fields = (_at(branch["$ref"]) if "$ref" in branch else branch).get("properties", {})
    kinds = fields.get("type", {}).get("enum")
    return not kinds or instance.get("type") in kinds, len(fields.keys() & instance.keys())


def _choose(validator, branches, instance, _schema):
    """Only the branches that fit best: any would take fields that it does not know, and all are slow."""
    fits, errors = [_fit(branch, instance) for branch in branches], []
    for branch, fit in zip(branches, fits, strict=True):
        if fit == max(fits) and not (errors := list(validator.descend(instance, branch))):
            break
    yield from errors


_Validator = validators.extend(Draft202012Validator, {"$ref": _follow, "oneOf": _choose, "anyOf": _choose})
