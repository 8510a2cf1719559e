"""The part of a problem file that declares a derivation."""

from app.catalog.fields import Part, Slug, Text


class Symbol(Part):
    name: Text


class Step(Part):
    id: Slug
    title: Text
    prompt: Text
    answer: Text
    hints: tuple[Text, ...] = ()
