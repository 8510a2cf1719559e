"""Names the mistake behind a failure, from what the code does on public inputs."""
