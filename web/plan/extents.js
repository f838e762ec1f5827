// Where a draw lies in the camera's space: a box around it and, if it is flat, its plane.
import { Box3, Matrix4, Plane, Sphere, Vector3 } from "three";
import { isStock } from "./classes.js";
import { isPerspective } from "./view.js";

/** @import { BufferAttribute, BufferGeometry, Camera, RenderItem, Sprite } from "three" */

/**
 * What is known of a flat geometry, in its own space.
 * @typedef {object} Flat
 * @property {Vector3[]} points Three of its vertices, far apart. On a straight line, so are they.
 * @property {Box3} box
 */

/** How far a vertex may be from a plane and lie in it, as a share of the sizes involved. */
export const ROUNDING = 1e-5;

/** @type {WeakMap<object, {version: number, flat: Flat | undefined}>} By position attribute. */
const known = new WeakMap();
const vertex = new Vector3();
const side = new Vector3();
const EMPTY = new Sphere(new Vector3(), 0);

/**
 * @param {BufferAttribute} positions
 * @param {number} index
 * @returns {Vector3} It holds until the next call.
 */
function vertexAt(positions, index) {
    return vertex.set(positions.getX(index), positions.getY(index), positions.itemSize > 2 ? positions.getZ(index) : 0);
}

/**
 * @param {BufferAttribute} positions
 * @param {(point: Vector3) => number} measure
 * @returns {Vector3} Of a sample of the vertices, the one that measures most.
 */
function farthest(positions, measure) {
    const stride = Math.ceil(positions.count / 61);
    let best = 0;
    for (let index = 0, most = 0; index < positions.count; index += stride) {
        const measured = measure(vertexAt(positions, index));
        if (measured > most)
            [best, most] = [index, measured];
    }
    return vertexAt(positions, best).clone();
}

/**
 * @param {BufferAttribute} positions
 * @returns {Flat | undefined}
 */
function findFlat(positions) {
    const first = vertexAt(positions, 0).clone();
    const second = farthest(positions, (point) => point.distanceTo(first));
    const along = second.clone().sub(first).normalize();
    const offLine = (/** @type {Vector3} */ point) => side.subVectors(point, first).cross(along).length();
    const third = farthest(positions, offLine);
    const tolerance = ROUNDING * (first.distanceTo(second) + 0.1 * first.length());
    const isStraight = offLine(third) <= tolerance;
    const plane = new Plane().setFromCoplanarPoints(first, second, third);
    const box = new Box3();
    for (let index = 0; index < positions.count; index++) {
        const point = vertexAt(positions, index);
        if (!((isStraight ? offLine(point) : Math.abs(plane.distanceToPoint(point))) <= tolerance))
            return undefined;
        box.expandByPoint(point);
    }
    return { points: [first, second, isStraight ? second : third], box };
}

/**
 * @param {BufferGeometry} geometry
 * @returns {Flat | undefined}
 */
function flatOf(geometry) {
    const positions = /** @type {any} it may be interleaved, or in a GL buffer alone */ (geometry.attributes.position);
    if (!positions?.array || !positions.count)
        return undefined;
    const { version } = positions.data ?? positions;
    let entry = known.get(positions);
    if (!entry || entry.version !== version)
        known.set(positions, entry = { version, flat: findFlat(positions) });
    return entry.flat;
}

/**
 * @param {RenderItem} item
 * @returns {Sphere} The one that three.js culls and sorts by.
 */
function sphereOf({ object, geometry }) {
    const owner = /** @type {BufferGeometry} */ ("boundingSphere" in object ? object : geometry);
    if (!owner.boundingSphere)
        owner.computeBoundingSphere();
    return owner.boundingSphere && owner.boundingSphere.radius > 0 ? owner.boundingSphere : EMPTY;
}

/** Extents are measured anew for each frame, into the same objects. */
export class Extent {
    /** Of its box. */
    centre = new Vector3();
    /** Half of its box's size. */
    reach = new Vector3();
    /** In its own space. */
    sphere = EMPTY;
    /** Whether its vertices are drawn where its geometry and its matrix put them. */
    isRigid = false;
    isFlat = false;
    /** If it is flat, three of its points. */
    points = [new Vector3(), new Vector3(), new Vector3()];
    /** If it is flat, of its plane and facing the eye. Zero for a straight line. */
    normal = new Vector3();
    matrix = new Matrix4();

    /**
     * @param {RenderItem} item
     * @param {Camera} camera
     * @returns {this}
     */
    measure(item, camera) {
        this.matrix.multiplyMatrices(camera.matrixWorldInverse, item.object.matrixWorld);
        if ("isSprite" in item.object)
            this.#measureSprite(/** @type {Sprite} */ (item.object), camera);
        else
            this.#measureGeometry(item, camera);
        return this;
    }

    /**
     * @param {Sprite} sprite
     * @param {Camera} camera
     */
    #measureSprite({ center, material, matrixWorld }, camera) {
        this.centre.setFromMatrixPosition(this.matrix);
        const keepsSize = material.sizeAttenuation === false && isPerspective(camera);
        const size = vertex.setFromMatrixScale(matrixWorld).multiplyScalar(keepsSize ? Math.abs(this.centre.z) : 1);
        this.reach.set(size.x * (0.5 + Math.abs(center.x - 0.5)), size.y * (0.5 + Math.abs(center.y - 0.5)), 0);
        if (material.rotation)
            this.reach.setScalar(this.reach.length()).setZ(0);
        this.sphere = EMPTY;
        this.isRigid = isStock(material);
        this.isFlat = true;
        this.points.forEach((point) => point.copy(this.centre));
        this.points[1].x += this.reach.x;
        this.points[2].y += this.reach.y;
        this.normal.set(0, 0, 1);
    }

    /**
     * @param {RenderItem} item
     * @param {Camera} camera
     */
    #measureGeometry(item, camera) {
        const { object, material } = item;
        const geometry = /** @type {BufferGeometry} */ (item.geometry);
        // Instanced, batched and skinned meshes have bounds of their own.
        const isComposite = "boundingSphere" in object;
        const flat = isComposite ? undefined : flatOf(geometry);
        this.sphere = sphereOf(item);
        this.isRigid = !isComposite && isStock(material) && !geometry.morphAttributes.position &&
            !("displacementMap" in material && material.displacementMap);
        this.isFlat = Boolean(flat);
        if (flat && this.isRigid) {
            flat.box.getCenter(this.centre);
            const { x, y, z } = flat.box.getSize(vertex).multiplyScalar(0.5);
            const cells = this.matrix.elements;
            for (let row = 0; row < 3; row++)
                this.reach.setComponent(row, Math.abs(cells[row] * x) + Math.abs(cells[4 + row] * y) + Math.abs(cells[8 + row] * z));
        } else {
            this.centre.copy(this.sphere.center);
            this.reach.setScalar(this.sphere.radius * this.matrix.getMaxScaleOnAxis());
        }
        this.centre.applyMatrix4(this.matrix);
        if (flat)
            this.#placePlane(flat, camera);
    }

    /**
     * @param {Flat} flat
     * @param {Camera} camera
     */
    #placePlane(flat, camera) {
        const { points, normal } = this;
        for (let index = 0; index < 3; index++)
            points[index].copy(flat.points[index]).applyMatrix4(this.matrix);
        normal.subVectors(points[1], points[0]).cross(side.subVectors(points[2], points[0])).normalize();
        if (isPerspective(camera) ? normal.dot(points[0]) > 0 : normal.z < 0)
            normal.negate();
    }
}
