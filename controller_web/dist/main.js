import{F as C,H as T,I as f,N as L,Q as M,R as O,S as s,Z as R,_ as p,a as y,da as c,f as r,g as n,h as w,i as d,j as E,ja as S,k as x,la as A,qa as I}from"./shared.js";var J=["off","resting","running","unproven"];function N({reason:e,carOff:t}){let o=t?"off":e,i=J.includes(o)?`lock.${o}.title`:"lock.title",a=r`<button class="primary" onClick=${()=>f()}>${s("lock.wake")}</button>`;return r`<main class="standby locked" tabindex="-1">
    <div class="emblem">${c("park")}</div>
    <div role="alert"><h2>${s(i)}</h2> <p>${s(`lock.${o}`)}</p></div>
    ${e==="resting"&&a}
    <p class="small">${s("lock.kept")}</p>
  </main>`}function h(){return r`<main class="standby connecting" tabindex="-1">
    <div class="emblem">${c("signal")}</div>
    <div role="status">
      <h2>${s(n.link==="lost"?"link.lost":"link.connecting")}</h2>
      <p>${s(n.turnedAway?`refusal.${n.turnedAway}`:"link.hint")}</p>
    </div>
    ${n.link==="lost"&&r`<p class="small">${s("link.hidden")}</p>`}
  </main>`}function B(){return r`<main class="standby" tabindex="-1">
    <div class="emblem">${c("leave")}</div>
    <div role="alert"><h2>${s("refusal.replaced")}</h2></div>
    <button class="primary" onClick=${()=>f()}>${s("link.here")}</button>
  </main>`}function _(){let e=E(),t=e?.me.id===void 0||!n.seated?null:e,o=t||n.sheet==="menu"?n.sheet:null,i=t?.phase==="playing",a=e?e.me.id===void 0:n.link==="needs_code";return r`<div class="app ${i?"playing":""}" data-color=${i?t.table?.color:void 0}
      inert=${!!o} aria-hidden=${o?"true":void 0}>
      <${V} view=${t} />
      ${(t?!i:a)&&r`<${R} />`}
      ${Q(e)}
      ${t&&r`<${n.seated?.ClaimQuestion} view=${t} />`}
    </div>
    ${o&&r`<${I} name=${o} view=${t} />`}
    <div class="notice" role="status">${n.notice&&r`<p key=${n.notice}>${s(n.notice)}</p>`}</div>`}function Q(e){return n.link==="needs_code"?r`<${S} />`:n.link==="replaced"?r`<${B} />`:n.link==="live"&&n.view?.lock?r`<${N} reason=${n.view.lock} carOff=${n.view.car_off} />`:e?e.me.id===void 0?r`<${A} view=${e} />`:n.seated?.playerScreen(e)??r`<${h} />`:r`<${h} />`}function V({view:e}){let t=n.view&&X(n.view);return r`<header>
    <div class="brand">
      <div class="title">
        <h1>${e?.table?s("play.round",{number:e.table.round}):"Parkplay"}</h1>
        ${e?.table&&e.phase!=="match_over"&&W(e.table)}
      </div>
      ${t&&r`<span class="signal-label">${t}</span>`}
    </div>
    ${e&&F("react")}${F("menu")}
  </header>`}function W({last_round:e,seconds_left:t}){return e?r`<small class="last-round">${s("length.last")}</small>`:t!==null&&r`<small>${s("length.left",{count:Math.ceil(t/60)})}</small>`}function X({simulated:e,signal:t,car_off:o,lock:i}){return[e&&s(`signal.${t}`),o&&!i&&s("signal.off")].filter(Boolean).join(" · ")}function F(e){return r`<button class="round" aria-label=${s(`sheet.${e}`)} aria-haspopup="dialog"
    onClick=${()=>d({sheet:e})}>${c(e)}</button>`}var P="a, button, input, select";function D(e){let t=window.event;t instanceof MouseEvent?z(t,e):K(e)}function z({clientX:e,clientY:t,detail:o},i){let a=()=>{let m=document.elementFromPoint(e,t);return m?.closest(P)??m},l=a(),u=l&&$(l);i();let b=l&&l===a()&&u===$(l);o>0&&!b&&g(new DOMRect(e-88/2,t-88/2,88,88))}function K(e){let t=j();e();let o=j(),i=[...o].filter(([a,{look:l}])=>t.get(a)?.look!==l);for(let[a,{box:l,look:u}]of t)(i.some(([,m])=>ee(l,m.box))||o.get(a)?.look!==u)&&g(l);for(let[a,{box:l}]of i)a.hasAttribute("data-wary")&&g(l)}function j(){let e=document.querySelector(".shade")??document,t=o=>{let i=o.getBoundingClientRect(),a=[...[i.x,i.y,i.width].map(Math.round),o.getAttribute("style")];return[o,{box:Z(i,o),look:`${a} ${$(o)}`}]};return new Map([...e.querySelectorAll(P)].map(t))}function Z(e,t){let o=t.closest(".scroll, .scrolls")?.getBoundingClientRect()??e,i=Math.max(e.top,o.top);return new DOMRect(e.x,i,e.width,Math.max(0,Math.min(e.bottom,o.bottom)-i))}var $=e=>e.getAttribute("aria-label")??e.textContent,ee=(e,t)=>Math.min(e.right,t.right)-Math.max(e.left,t.left)>1&&Math.min(e.bottom,t.bottom)-Math.max(e.top,t.top)>1;function g({x:e,y:t,width:o,height:i}){let a=document.createElement("div");a.className="shield",a.style.cssText=`left:${e}px;top:${t}px;width:${o}px;height:${i}px`,a.onclick=()=>{},document.documentElement.append(a),setTimeout(()=>a.remove(),500)}var te=500,ne=8e3,U=1e3;async function Y(){try{await Promise.all([p("join"),O(M())])}catch{setTimeout(Y,U);return}document.addEventListener("touchstart",()=>{},{passive:!0}),C(),addEventListener("popstate",re),w.addEventListener("change",v),n.link==="connecting"?setTimeout(v,te):v()}function v(){k===0&&(n.joining||n.view?.me.id!==void 0)&&H();let e=document.activeElement;if(D(()=>y(r`<${_} />`,document.body)),ie(),e&&(!e.isConnected||e.matches(":disabled"))&&[e,document.body].includes(document.activeElement??e)){let o=["[role=dialog]",".hand","main"].map(i=>document.querySelector(i)).find(Boolean);o instanceof HTMLElement&&o.focus({preventScroll:!0})}}var[k,G]=[0,0];async function H(){if(!n.seated){k+=1,q(ne);try{let e=import(`/static/seated.js?attempt=${k}`),[t]=await Promise.all([e,oe("/static/styles/seated.css"),p("seated")]);if(n.seated)return;t.startListening(),d({seated:t})}catch{q(U)}}}function q(e){clearTimeout(G),G=setTimeout(H,e)}function oe(e){let t=Object.assign(document.createElement("link"),{rel:"stylesheet",href:e});return new Promise((o,i)=>{let a=()=>i(t.remove());document.head.append(Object.assign(t,{onload:o,onerror:a}))})}function ie(){(n.sheet??n.picking??n.reveal)&&!history.state&&history.pushState("covered","")}function re(){history.state||(n.sheet?x():n.picking?d({picking:null}):n.reveal?L():history.back())}T();Y();
