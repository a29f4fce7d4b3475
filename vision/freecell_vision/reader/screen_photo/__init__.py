"""Makes a photo of a screen look like a screenshot. Start at `straighten.straightened`."""
