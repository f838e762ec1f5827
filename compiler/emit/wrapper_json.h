/* The parts of oit.json that are about shader text. */
#ifndef OITC_WRAPPER_JSON_H
#define OITC_WRAPPER_JSON_H

#include "common/common.h"

#include <cJSON.h>

/* "vertex" and "fragment": whole shaders, but for their #version line. */
void add_screen_texts(cJSON *object, const oit_program_row *screen);

/* "wrappers", "uniforms", "lanes" and "words": what a host needs to adopt a shader. */
void add_wrapping(cJSON *object, unsigned techniques);

#endif
