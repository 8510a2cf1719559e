"""The HTTP server: REST routes in `api`, and pages in `pages`. Both are thin.

`app` puts them together. A request passes through `middleware`, gets its caller from `identity`
by way of `dependencies`, and is refused through `errors`.
"""
