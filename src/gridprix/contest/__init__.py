"""The contest site: a Django project of one app. `server` is the way in."""
