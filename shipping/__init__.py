"""Builds what players install. docs/develop/shipping.md says how."""
