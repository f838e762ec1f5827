/* The materials of a glTF 2.0 model, on the stock shaders in materials/gltf. */
#ifndef OITC_GLTF_H
#define OITC_GLTF_H

#include "glsl/program.h"

typedef ARRAY(Material) Materials;

/* Reads a .gltf or .glb file. Its materials come in the model's order, with distinct names. If a
 * primitive has no material, glTF's default one comes last. False after reporting why. */
bool gltf_read(Session *session, const char *path, Materials *materials);

/* As program_compile, for a model's material. It sets `programs[options]`, and may build on the
 * first. */
bool gltf_compile_program(Session *session, const Material *material, unsigned options,
                          Program *programs);

#endif
