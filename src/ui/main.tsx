import './theme.css'
import './base.css'
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { followLocation } from './address/location.ts'
import { App } from './app.tsx'
import { followTheme } from './theme/theme.ts'

followLocation()
followTheme()
createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <App />
  </StrictMode>,
)
