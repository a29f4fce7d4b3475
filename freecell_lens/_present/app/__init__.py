"""Results as the JSON that the app's pages take. None of it is promised to other programs."""
