import scipy.linalg  # noqa: F401 - loads the BLAS libraries that are limited below
from hypothesis import settings
from threadpoolctl import threadpool_limits

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
threadpool_limits(1)
