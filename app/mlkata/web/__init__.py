"""Pages and REST routes, both thin, over the service."""
