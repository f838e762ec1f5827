// Learns from occlusion queries how many faces of glass the pixels of a view have. It never waits.

export class FaceCounter {
    /** @type {WebGLQuery[]} One for each face that was looked for. */
    #pending = [];
    #isAsking = false;
    #faces = Infinity;
    #subject = "";
    #gl;

    /** @param {WebGL2RenderingContext} gl */
    constructor(gl) {
        this.#gl = gl;
    }

    /**
     * @param {string} subject Names the glass in view. What was learnt of other glass is forgotten.
     * @returns {number} The most faces that a pixel had a few frames ago; infinite until that is known.
     */
    beginFrame(subject) {
        const gl = this.#gl;
        const last = this.#pending.at(-1);
        if (subject !== this.#subject) {
            this.#subject = subject;
            this.#faces = Infinity;
            this.#forget();
        } else if (last && gl.getQueryParameter(last, gl.QUERY_RESULT_AVAILABLE)) {
            const firstEmpty = this.#pending.findIndex((query) => !gl.getQueryParameter(query, gl.QUERY_RESULT));
            this.#faces = firstEmpty < 0 ? this.#pending.length : Math.max(firstEmpty, 1);
            this.#forget();
        }
        // The app may be in the midst of a query of its own.
        this.#isAsking = !this.#pending.length &&
            ![gl.ANY_SAMPLES_PASSED, gl.ANY_SAMPLES_PASSED_CONSERVATIVE].some((kind) => gl.getQuery(kind, gl.CURRENT_QUERY));
        return this.#faces;
    }

    /** @param {() => void} search Draws the faces behind those of the search before it. */
    count(search) {
        const gl = this.#gl;
        if (!this.#isAsking)
            return search();
        this.#pending.push(gl.createQuery());
        gl.beginQuery(gl.ANY_SAMPLES_PASSED, /** @type {WebGLQuery} */ (this.#pending.at(-1)));
        try {
            search();
        } finally {
            gl.endQuery(gl.ANY_SAMPLES_PASSED);
        }
    }

    #forget() {
        this.#pending.splice(0).forEach((query) => this.#gl.deleteQuery(query));
    }
}
