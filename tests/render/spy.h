/* A GL loader that counts the runtime's calls, and lies as a faulty driver would. */
#ifndef TEST_SPY_H
#define TEST_SPY_H

#include <stdbool.h>

typedef struct Spy {
    int links, draws, blits, clears, invalidations, textures_made, waits;
    int slow_stencil_blits; /* of several samples, or of a part of the target */
    /* Lies. */
    int draw_buffers, texture_units;
    bool half_floats_never_clear, floats_never_clear;
    bool blits_fail, blits_do_nothing;
    bool shared_depth_is_ignored; /* a depth renderbuffer works in its first framebuffer only */
    bool samples_lose_depth;      /* when another framebuffer is bound */
    bool attachment_queries_fail;
    bool answers_lag;         /* no occlusion query is ready */
    bool averages_do_nothing; /* blits from a multisampled float target */
    int most_float_samples;   /* if set, a float renderbuffer with more runs out of memory */
    const char *version, *more_extensions;
    const char *version_number, *hidden_extensions; /* as RigDesc's `version` and `lacks` */
    /* Gives lines to put after a fragment shader's #version. */
    const char *(*prelude)(const char *shader);
    int textures_left; /* if set, the last of this many and all after it run out of memory */
} Spy;

extern Spy spy;

void *spy_get_proc(const char *name);

#endif
