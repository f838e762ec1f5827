# No GL is linked here.
oitc_add_test(plan plan_test.c LIBRARIES oit_planner)
