// Passes over every pixel, as meshes that three.js can draw.
import { BufferGeometry, DoubleSide, GLSL3, Mesh, RawShaderMaterial } from "three";

/** three.js uploads vertices only for what is in a scene, so these triangles have none. */
export const CORNER = "vec2(gl_VertexID % 3 == 1 ? 3 : -1, gl_VertexID % 3 == 2 ? 3 : -1)";

/**
 * @param {string} [fragmentShader] Without one, the mesh draws nothing.
 * @returns {Mesh<BufferGeometry, RawShaderMaterial>}
 */
export function makeScreen(fragmentShader) {
    const geometry = new BufferGeometry();
    geometry.setDrawRange(0, fragmentShader ? 3 : Infinity);
    const material = new RawShaderMaterial({
        name: "oitc",
        glslVersion: GLSL3,
        vertexShader: `void main() { gl_Position = vec4(${CORNER}, 0, 1); }`,
        fragmentShader: fragmentShader ?? "void main() {}",
        depthTest: false,
        side: DoubleSide,
        allowOverride: false,
    });
    return Object.assign(new Mesh(geometry, material), { frustumCulled: false });
}
