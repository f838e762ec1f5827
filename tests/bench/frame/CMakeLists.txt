oitc_test_program(frame_bench main.c frames.c calls.c accuracy.c clusters.c LIBRARIES render_fixture)
