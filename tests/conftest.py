from hypothesis import HealthCheck, settings

# Property tests try the same examples on every run, and are never failed by a slow machine.
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
