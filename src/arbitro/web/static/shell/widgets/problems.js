// The errors on show, so that a control can repeat the one that is about its field.
import { useLayoutEffect } from "../base/preact.js";
import { shared, useShared } from "../base/shared.js";

const onShow = shared([]);

export function useShowing(error) {
  useLayoutEffect(() => {
    if (!error) return undefined;
    const entry = { ...error, message: error.message };
    onShow.set([entry, ...onShow.value]);
    return () => onShow.set(onShow.value.filter((each) => each !== entry));
  }, [error?.field, error?.message]);
}

/** The errors on show, newest first. */
export const useProblems = () => useShared(onShow);

/** What is wrong with `field`, which is a whole path such as `units.2.name` or any stretch of one. */
export function useProblem(field) {
  const problems = useProblems();
  return field && problems.find((error) => `.${error.field}.`.includes(`.${field}.`))?.message;
}
