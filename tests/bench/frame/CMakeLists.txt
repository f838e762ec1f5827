oitc_test_program(frame_bench main.c workloads.c frames.c traffic.c loading.c calls.c accuracy.c clusters.c
    LIBRARIES render_fixture oit_planner)
