/** The version in package.json. */
declare const APP_VERSION: string;

/** The user guide and the modding guide, which vite.config.ts builds from docs/. */
declare module 'virtual:guide' {
  const guide: import('./page/shell/guide/render-guide').Guide;
  export default guide;
}
