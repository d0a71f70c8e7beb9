const themeStorageKey = "genai-runs-theme";

/** Applies the stored theme. Without one, the page follows the system's setting. */
function restoreTheme() {
  try {
    const theme = localStorage.getItem(themeStorageKey);
    if (theme) document.documentElement.dataset.theme = theme;
  } catch {
    // The browser blocks storage for this page.
  }
}

function toggleTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  try {
    localStorage.setItem(themeStorageKey, dataset.theme);
  } catch {
    // The theme then lasts until the next reload.
  }
}
