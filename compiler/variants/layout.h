/* What every variant of a material shares: uniform slots, parameters, and bindings. */
#ifndef OITC_LAYOUT_H
#define OITC_LAYOUT_H

#include "glsl/program.h"

/* The declarations of all combinations of options, each once. */
typedef struct Layout {
    Variables uniforms;            /* each sampler, image and counter with its binding */
    Variables attributes;          /* each with its location */
    Blocks blocks, storage_blocks; /* each with its binding */
} Layout;

bool merge_layout(Session *session, const Program *programs, int count, Layout *layout);

/* Checks each parameter against its uniform, and drops those whose uniform an #if leaves out. */
bool check_parameters(Session *session, Material *material, const Program *programs, int count,
                      const Layout *layout);

#endif
