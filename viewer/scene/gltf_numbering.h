/* Assimp numbers a glTF file's materials in the order that it meets them, and liboitc in the
 * file's order. So Assimp gets a copy in which each material holds only its index, as its name.
 * The copy also has the %20 and the like in its buffers' URIs undone, which Assimp does not do. */
#ifndef VIEWER_GLTF_NUMBERING_H
#define VIEWER_GLTF_NUMBERING_H

#include "base/session.h"

/* Takes and gives a whole .gltf or .glb. One that cannot be parsed comes back as it was. */
oitc_bytes gltf_number_materials(Arena *arena, oitc_bytes file);

/* The index that such a name stands for, or -1. */
int gltf_material_number(const char *name);

/* Assimp gives RGB vertex colours an alpha of 0, so the name tells of those too. */
bool gltf_colours_are_rgb(const char *name);

#endif
