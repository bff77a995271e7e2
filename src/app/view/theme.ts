import { create } from 'zustand';
import { INKS, type Inks, type Theme } from '../../figures/inks';

const STORAGE_KEY = 'grassmann-lab theme';
const prefersDark = matchMedia('(prefers-color-scheme: dark)');
const systemTheme = (): Theme => (prefersDark.matches ? 'dark' : 'light');

/** The user's choice if there is one, and otherwise the system's theme. A browser may deny storage. */
function preferredTheme(): Theme {
  try {
    const stored = localStorage.getItem(STORAGE_KEY);
    if (stored === 'light' || stored === 'dark') return stored;
  } catch {}
  return systemTheme();
}

export const useTheme = create<Theme>(preferredTheme);

/** The style sheet sets `color-scheme` from this attribute. The build's `light-dark()` ignores an inline style. */
function apply(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  useTheme.setState(theme, true);
}

/** Choosing the system's own theme forgets the choice, so the page follows the system again. */
export function toggleTheme(): void {
  const theme = useTheme.getState() === 'dark' ? 'light' : 'dark';
  apply(theme);
  try {
    if (theme === systemTheme()) localStorage.removeItem(STORAGE_KEY);
    else localStorage.setItem(STORAGE_KEY, theme);
  } catch {}
}

apply(preferredTheme());
prefersDark.addEventListener('change', () => apply(preferredTheme()));

export const useInks = (): Inks => INKS[useTheme()];
