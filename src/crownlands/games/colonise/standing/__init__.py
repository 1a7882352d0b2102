"""Standing orders: journeys, queues, a governor and rally points, which make ordinary moves."""
