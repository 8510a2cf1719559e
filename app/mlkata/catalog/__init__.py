"""YAML files in, validated problems out."""
