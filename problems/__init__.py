"""The bundled problems, one YAML file each."""
