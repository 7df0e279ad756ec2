/** For `useSyncExternalStore`, where all that is wanted is one value for hydration and another after. */
export const neverChanges = () => (): void => undefined;
