// Runs before the page is drawn, so that the chosen theme does not flash.
document.documentElement.style.colorScheme = localStorage.getItem('theme') ?? '';
