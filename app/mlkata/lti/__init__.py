"""Makes mlkata a tool inside course systems, such as Canvas, Moodle and Open edX: LTI 1.3.

LTI calls a course system a platform. One is added by hand (`platforms`) or adds itself
(`registration`). A person then arrives in two steps, which `launches` checks: the platform asks
us to start a login, and answers our redirect with a signed token. `courses` turns that token's
course into a class, and its holder into a member. An instructor may have come to choose what a
link opens (`deep_linking`).

Two jobs run in the background, and never inside a request: `marks` empties the outbox into the
gradebook, and `roster` keeps a class's members in step. Every request to a platform goes through
`client`. `tool` puts it all together.

PyJWT and httpx are imported where they are used, so a server with no platform never loads them.
"""
