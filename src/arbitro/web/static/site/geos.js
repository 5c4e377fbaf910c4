// GEOS's C functions, for geometry/geos.py. A shape is a pointer. Loops are here, where a call costs the least.

const [POINT, LINE, RING, POLYGON] = [0, 1, 2, 3];
const COLLECTION = 7;

/** Functions that take and give only numbers, text and arrays of numbers. `start` is geos-wasm's export. */
export async function functionsOf(start) {
  let fault = null;
  const { Module: memory, _ctx: context } = await start({
    errorHandler: (message) => {
      fault = message;
    },
    noticeHandler: () => {},
  });

  function call(name, ...given) {
    const result = memory[`_GEOS${name}_r`](context, ...given);
    if (fault === null) return result;
    const message = fault;
    fault = null;
    throw new Error(message);
  }

  /** What `use` makes of some bytes of GEOS's memory. */
  function borrowing(bytes, use) {
    const at = memory._malloc(bytes + 8);
    try {
      return use(at);
    } finally {
      memory._free(at);
    }
  }

  const cell = memory._malloc(32);
  function measure(name, ...given) {
    call(name, ...given, cell);
    return memory.HEAPF64[cell / 8];
  }

  const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
  const clone = (shape) => call("Geom_clone", shape);
  const partsOf = (shape) => times(call("GetNumGeometries", shape), (at) => call("GetGeometryN", shape, at));
  const ringsOf = (shape) =>
    call("GeomTypeId", shape) === POLYGON && !call("isEmpty", shape)
      ? [
          call("GetExteriorRing", shape),
          ...times(call("GetNumInteriorRings", shape), (at) => call("GetInteriorRingN", shape, at)),
        ]
      : [];

  function build(kind, numbers) {
    if (kind === POINT) return call("Geom_createPointFromXY", ...numbers);
    const closed = numbers.length >= 8 && numbers[0] === numbers.at(-2) && numbers[1] === numbers.at(-1);
    const all = kind === LINE || closed ? numbers : [...numbers, numbers[0], numbers[1]];
    const sequence = borrowing(8 * all.length, (at) => {
      memory.HEAPF64.set(all, at / 8);
      return call("CoordSeq_copyFromBuffer", at, all.length / 2, 0, 0);
    });
    const made = call(kind === LINE ? "Geom_createLineString" : "Geom_createLinearRing", sequence);
    return kind === POLYGON ? call("Geom_createPolygon", made, 0, 0) : made;
  }

  function coordinates(shape) {
    const kind = call("GeomTypeId", shape);
    if (kind > RING) return (kind === POLYGON ? ringsOf : partsOf)(shape).flatMap(coordinates);
    const count = 2 * call("GetNumCoordinates", shape);
    return borrowing(8 * count, (at) => {
      call("CoordSeq_copyToBuffer", call("Geom_getCoordSeq", shape), at, 0, 0);
      return Array.from(memory.HEAPF64.subarray(at / 8, at / 8 + count));
    });
  }

  function extent(shape) {
    if (call("isEmpty", shape)) return [Infinity, Infinity, -Infinity, -Infinity];
    call("Geom_getExtent", shape, cell, cell + 8, cell + 16, cell + 24);
    return memory.HEAPF64.slice(cell / 8, cell / 8 + 4);
  }

  const ready = new Map();
  function prepared(shape) {
    if (!ready.has(shape)) ready.set(shape, call("Prepare", shape));
    return ready.get(shape);
  }

  function free(shape) {
    if (ready.has(shape)) call("PreparedGeom_destroy", ready.get(shape));
    ready.delete(shape);
    call("Geom_destroy", shape);
  }

  const distance = (one, other) =>
    call("isEmpty", one) || call("isEmpty", other) ? NaN : measure("Distance", one, other);
  const within = (one, other, apart) => call("PreparedDistanceWithin", prepared(one), other, apart);

  return {
    call,
    measure,
    free: (shapes) => shapes.forEach(free),
    each: (name, shapes) => Int32Array.from(shapes, (shape) => call(name, shape)),
    build(kind, numbers, count) {
      const size = numbers.length / count;
      return Int32Array.from(times(count, (at) => build(kind, numbers.slice(at * size, (at + 1) * size))));
    },
    coordinates: (shape) => Float64Array.from(coordinates(shape)),
    extent,
    parts: (shape) => Int32Array.from(partsOf(shape), clone),
    rings: (shapes) => Int32Array.from([...shapes].flatMap(ringsOf), clone),
    distance,
    distances: (one, others) => Float64Array.from(others, (other) => distance(one, other)),
    prepared,
    holds: (shape, xs, ys) => Int32Array.from(xs, (x, at) => call("PreparedContainsXY", prepared(shape), x, ys[at])),
    within: (one, others, aparts) => Int32Array.from(others, (other, at) => within(one, other, aparts[at])),
    pairs(some, others, aparts) {
      const [boxes, found] = [Array.from(others, extent), []];
      some.forEach((one, first) => {
        const [[left, bottom, right, top], apart] = [extent(one), aparts[first]];
        boxes.forEach((box, second) => {
          const gap = Math.max(box[0] - right, box[1] - top, left - box[2], bottom - box[3]);
          if (gap <= Math.max(apart, 0) && within(one, others[second], apart)) found.push(first, second);
        });
      });
      return Int32Array.from(found);
    },
    union(shapes) {
      const all = borrowing(4 * shapes.length, (at) => {
        const copies = Array.from(shapes, clone);
        memory.HEAP32.set(copies, at / 4);
        return call("Geom_createCollection", COLLECTION, at, shapes.length);
      });
      try {
        return call("UnaryUnion", all);
      } finally {
        free(all);
      }
    },
    invalidity(shape) {
      const text = call("isValidReason", shape);
      const reason = memory.UTF8ToString(text);
      call("Free", text);
      return reason;
    },
  };
}
