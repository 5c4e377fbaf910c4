import htm from "../../vendor/htm.js";
import { h } from "../../vendor/preact.js";

export {
  useCallback,
  useContext,
  useEffect,
  useErrorBoundary,
  useId,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "../../vendor/hooks.js";
export { createContext, createPortal, render } from "../../vendor/preact.js";

export const html = htm.bind(h);

/** Class names, without those that are false. */
export const classes = (...names) => names.filter(Boolean).join(" ");
