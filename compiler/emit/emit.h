/* The files that describe a compiled material. */
#ifndef OITC_EMIT_H
#define OITC_EMIT_H

#include "variants/variants.h"

/* The material's own name, unless that would clash with the C library, the runtime, or a name in
 * `taken`, which lasts for one file. */
const char *choose_output_name(Session *session, const Material *material, Table *taken);

/* NAME.json. `original_name` is the material's name in its source. */
oitc_bytes emit_manifest(Session *session, const Compiled *compiled, const char *original_name);

/* NAME.h */
oitc_bytes emit_header(Session *session, const Compiled *compiled);

#endif
