import{$ as tt,A as bt,B as kt,C as xt,F as s,G as P,H as vt,I as X,J as Q,K as Z,M as h,N as fe,O as k,P as S,Q as $,R as E,S as rt,T as $e,V as st,X as he,Y as ge,Z as ye,_ as f,aa as be,b as C,ba as ke,c as G,ca as xe,d as W,da as Tt,e as j,ea as St,f as l,fa as ve,g,h as ce,ha as Te,i as y,j as R,ja as Se,k as w,ka as Ce,l as me,la as Me,m as F,ma as Ct,n as K,o as ue,oa as _e,p as pe,q as jt,r as x,s as U,t as L,u as gt,v as A,w as T,x as yt,y as O,z as de}from"./shared.js";var Rn=1e3,Ft=null;function Oe(){let t=R();(t?.phase==="playing"||t?.phase==="round_over")&&t.me.id!==void 0&&!t.paused?Ft??=navigator.wakeLock?Pn():En():(Ft?.(),Ft=null)}function Pn(){let t=()=>navigator.wakeLock.request("screen").catch(()=>null),e=t(),n=()=>{e=e.then(o=>o&&!o.released?o:t())};return addEventListener("click",n),()=>{removeEventListener("click",n),e.then(o=>o?.release())}}function En(){let t=Object.assign(document.createElement("canvas"),{width:16,height:16}),e=()=>t.getContext("2d")?.fillRect(0,0,t.width,t.height);e();let n=t.captureStream?.();if(!n)return()=>{};let o=document.createElement("video");Object.assign(o,{className:"awake",muted:!0,playsInline:!0,srcObject:n}),o.setAttribute("aria-hidden","true"),document.documentElement.append(o);let r=()=>{e(),navigator.audioSession&&E&&o.muted&&(n.addTrack(E.createMediaStreamDestination().stream.getTracks()[0]),Object.assign(o,{muted:!1,srcObject:new MediaStream(n)})),o.paused&&o.play().catch(()=>{})};r();let a=setInterval(r,Rn);return addEventListener("click",r),()=>{clearInterval(a),removeEventListener("click",r);for(let i of n.getTracks())i.stop();o.srcObject=null,o.remove()}}var Ut=()=>K("hints")==="on";function D(t,e){return Ut()&&e.includes(t.me.hint??"")?{"data-hint":"","aria-describedby":"hint"}:{}}var Nn=350,Hn=1500,Be=t=>t==="uno"||t.startsWith("catch");function at(t){let e=t.me.moves??[];return g.sent||g.settling?e.filter(Be):e}var Y=(t,e)=>t.filter(n=>n.split(" ")[1]===e&&!Be(n)),V=({me:t})=>!!t.moves?.some(e=>e.startsWith("play")),et=({me:t,table:e,paused:n})=>!n&&(e?.exposed===t.seat||!!t.held&&e?.exposed===null&&!!t.moves?.includes("uno"));async function Mt(t,e,n){if(st([12]),g.sent)return;let o={key:e},r=f("move",{move:t,holding:g.view?.me.hand?.length});y({sent:o,picking:null,notice:null,...n});let a=g.view?.me.id;bt(({topic:i,player:m=a})=>i!=="host"&&m===a),await r,g.sent===o&&y({sent:null})}function Le(t,e){e.detail<2&&Mt(t)}var we=0;function qt(t,e){st([12]),f("move",{move:t},e),!(t!=="uno"||!g.view?.me.shared)&&(clearTimeout(we),we=setTimeout(()=>y({caller:null}),Hn),y({caller:e}))}function Ae(t,e,n){let o=n.detail>0||n.type==="pointerup";if(g.sent||g.settling&&o)return;let r=Y(t.me.moves??[],e.card);if(r.length===0)return Gn(t,e.card,n);if(r.length>1)return y({picking:e,notice:null});Mt(r[0],e.key,o?{settling:!0}:{}),o&&setTimeout(()=>y({settling:!1}),Nn)}function Gn(t,e,n){Dt(n.currentTarget,{marginLeft:["0","-6px","6px","-3px","0"]});for(let[o,r]of Object.entries(t.me.unplayable??{}))r.includes(e)&&me(`refusal.${o}`)}function Dt(t,e){t instanceof Element&&!matchMedia("(prefers-reduced-motion: reduce)").matches&&t.animate(e,{duration:320,easing:"ease-out"})}function Ie(t,e){let{picking:n,reveal:o}=g,r=t.me.moves??[],{players:a}=t.room;if(t.paused)return l`<${Yt} key="paused" title=${Q(t)}><div class="buttons">${lt(t)}</div><//>`;let i=n?Y(r,n.card):r.filter(d=>d.startsWith("color"));if(i.length>0){let d=n&&n.card[0]!=="W",b=B=>{let v=B.slice(B.lastIndexOf(" ")+1),M=()=>Mt(B,n?.key);if(!d)return l`<button data-color=${v} onClick=${M} ...${D(t,[B])}>${h(`suit/${v}`)}${s(`color.${v}`)}</button>`;let _="ABCDEFGHIJ".indexOf(v),[{name:H},q]=[a[_],e.counts[_]];return l`<button aria-label="${H}: ${s("play.cards",{count:q})}" onClick=${M} ...${D(t,[B])}>
        <span class="face">${k(a[_])}<b class="count">${q}</b></span>${S(a[_])}</button>`};return l`<${Yt} key=${n?.key??"opening"} title=${s(d?"pick.swap":"pick.color")}
      onClose=${n&&(()=>y({picking:null}))}>
      <div class=${d?"targets":"colors"}>${i.map(b)}</div><//>`}if(!o)return null;let[m,c]=[a[o.seat]?.name,o.verdict],u=()=>{be(),c&&bt(({key:d,player:b})=>d==="told.challenge_lost"&&b===t.me.id)},p=c?.seat===t.me.seat?"told.challenge_lost":"told.found_bluff";return l`<${Yt} key="reveal" title=${s("play.reveal",{name:m})} onClose=${u} says=${c&&p}>
    ${c&&l`<p class="verdict">${s(p,{name:m,count:c.cards})}</p>`}
    <div class="revealed" tabindex="0">${o.hand.map(d=>l`<span>${h(`card/${d}`,P(d))}</span>`)}</div><//>`}function lt(t){let e=T(t)&&t.paused==="restarted",n=()=>y({sheet:"new_match"});return l`<button class="primary" onClick=${()=>f("resume")}>${s("paused.resume")}</button>
    ${e&&l`<button class="quiet" aria-haspopup="dialog" onClick=${n}>${s("sheet.new_match")}</button>`}`}function Yt({title:t,onClose:e,says:n,children:o}){let r=j(null);return W(()=>{g.sheet||r.current?.focus({preventScroll:!0})},[]),W(()=>{let a=i=>i.key==="Escape"&&!g.sheet&&e?.();return addEventListener("keydown",a,!0),()=>removeEventListener("keydown",a,!0)}),l`<div class="over" onClick=${a=>a.target===a.currentTarget&&e?.()}>
    <${Z} omit=${n} />
    <section class="panel" role="dialog" aria-labelledby="panel" tabindex="-1" ref=${r}>
      <div class="heading">
        <h2 id="panel">${t}</h2>
        ${e&&l`<button class="round" aria-label=${s("close")} onClick=${e}>${$("close")}</button>`}
      </div>
      ${o}
    </section>
  </div>`}var Vt=t=>t&&l`<em class="mark">${s("rule.changed")}</em>`;function N(t,e,n,{changed:o,about:r=s(`${t}.about`)}={}){return l`<label class="row setting ${o?"changed":""}">
    <span class="grow"><b id=${t}>${s(t)}</b> ${Vt(o)} <small id="${t}.about">${r}</small></span>
    <input type="checkbox" role="switch" checked=${e} aria-labelledby=${t} aria-describedby="${t}.about"
      onChange=${a=>n(a.currentTarget.checked)} />
  </label>`}function it(t,e,n,o,r,{changed:a,about:i}={}){return l`<div class="row setting choice ${a?"changed":""}">
    <span class="grow"><label for=${t}>${s(t)}</label> ${Vt(a)}</span>
    <select id=${t} value=${e} aria-describedby=${i&&`${t}.about`}
      onChange=${m=>r(n[m.currentTarget.selectedIndex])}>
      ${n.map(m=>l`<option value=${m}>${o(m)}</option>`)}</select>
    ${i&&l`<small id="${t}.about">${i}</small>`}
  </div>`}function zt(t,e,{changed:n,about:o}){return l`<div class="row setting choice ${n?"changed":""}">
    <span class="grow"><b>${t}</b> ${Vt(n)}</span> <span class="value">${e}</span> <small>${o}</small></div>`}var ct=({team:t})=>t!==null&&s("player.team",{number:t+1});function _t({view:t,children:e}){let{room:n,me:o,table:r}=t,a=({id:c,name:u,bot:p})=>{let d=()=>L(t,c)?tt(c):f("remove",{player:c}),b=c===g.removing;return l`${b&&l`<button class="danger" onClick=${d}>${s("player.sure")}</button>`}
      <button class="round" aria-label=${b?s("cancel"):s("player.remove",{name:u})}
        onClick=${p?d:()=>y({removing:b?null:c})}>${$("close")}</button>`},i=(c,u)=>l`<li key=${c.id} class="row ${L(t,c.id)?"me":""}">
    ${k(c)}
    <span class="grow"><b>${S(c)}</b> <small>${jn(t,c)}</small></span>
    ${r&&u<r.scores.length&&l`<span class="score">${r.scores[u]}</span>`}
    ${(L(t,c.id)?o.shared:T(t)&&!c.leaving&&(c.bot||!n.newcomer_host))&&a(c)}
  </li>`,m=c=>f("close_room",{closed:c});return l`<div class="players">
    <ul class="list" aria-label=${s("sheet.players")}>${jt(t).map(i)}</ul>
    ${e}
    ${T(t)&&N("lobby.close",n.closed,m)}
  </div>`}function Ot(t){return l`<div class="levels">${t.choices.levels.map(Wn)}</div>`}function wt(t){if(!T(t)||!jt(t).some(({bot:n,covered:o})=>n||o))return null;let e=n=>s(`pace.${n}`);return it("pace.title",t.room.pace,t.choices.paces,e,n=>f("set_pace",{pace:n}))}function Wn(t){let e=s(`level.${t}`);return l`<button aria-label=${s("lobby.add_bot",{level:e})} onClick=${()=>f("add_bot",{level:t})}>
    <span>+${h("avatar/bot")}</span>${e}</button>`}function jn(t,e){let{room:n,me:o}=t;return[L(t,e.id)&&s(o.shared?"player.here":"player.you"),e.id===n.host&&s("player.host"),e.bot&&s("player.bot",{level:s(`level.${e.bot}`)}),ct(e),e.away&&s(e.covered?"player.covered":"player.away"),e.leaving&&s("player.leaving"),n.waiting.includes(e)&&!e.away&&s("player.waiting")].filter(Boolean).join(" · ")}var Re=1200;function Jt({room:t},{scores:e,outcome:n}){let o=t.rules.scoring==="lowest_wins"?1:-1,r=i=>n?.points[i]??0,a=i=>Number(t.players[i].leaving&&!n?.match_winners.includes(i));return[...t.players.keys()].sort((i,m)=>a(i)-a(m)||o*(e[i]-e[m])||r(i)-r(m))}function Bt({view:t,table:e,outcome:n}){let{players:o,rules:r}=t.room,{scores:a}=e,i=Jt(t,e),m=Math.max(e.seconds_left===null?r.target:0,...a,1),c=p=>!n&&!o[p].leaving&&a.some(Boolean)&&a[p]===a[i[0]],u=(p,d)=>l`<li class="row ${gt(t,p)?"me":""}"
    style=${{"--delay":`${n?.team.includes(p)?Re:Re*d/i.length}ms`}}>
    ${k(o[p])}
    <span class="grow">
      <b>${S(o[p])}</b> <small>${ct(o[p])}</small>
      <span class="bar"><i style=${{width:`${100*a[p]/m}%`}} /></span>
    </span>
    ${c(p)&&$("crown")}
    ${n&&n.gains[p]>0&&l`<span class="gain">+${n.gains[p]}</span>`}
    <span class="score">${a[p]}</span>
    ${n&&Fn(n,p)}
  </li>`;return l`<ol class="list standings" aria-label=${s("results.scores")}>${i.map(u)}</ol>`}function Fn({hands:t,points:e,team:n},o){if(t[o].length===0)return null;let r=n.includes(o)?s("results.not_counted"):`= ${e[o]}`;return l`<span class="left-over">
    ${t[o].map(a=>l`<span>${h(`card/${a}`,P(a))}</span>`)}<small>${r}</small></span>`}function Pe(t,e,n){let o=Jt(t,e).filter(c=>!n.includes(c)),r=c=>t.room.players[c].team??c,a=[...new Set(o.map(r))].slice(0,2),i=[n,...a.map(c=>o.filter(u=>r(u)===c))],m=(c,u)=>{let p=c.map(b=>t.room.players[b]),d=b=>S(A(t,b)?{name:s("player.you")}:b);return l`<div class="step place-${u+1}" style=${{"--sharing":`${Math.min(3,c.length)}`}}>
      <div class="faces">${p.map(b=>k(b,u===0))}</div>
      <div class="block">${u===0?h("trophy"):l`<b>${u+1}</b>`}${p.length<=2&&p.map(d)}</div>
    </div>`};return l`<div class="podium" aria-hidden="true">${i.map(m)}</div>`}function Ee(t){let e=Object.values(kt),n=o=>l`<i style=${{left:`${o*37%100}%`,animationDelay:`${o*173%900}ms`}}>
      ${h(`suit/${e[o%4]}`)}</i>`;return l`<div key=${t} class="confetti">${[...Array(t).keys()].map(n)}</div>`}function Ne(t,{awards:e}){let{room:n}=t,o=a=>A(t,a)?s("player.you"):a.name,r=({deed:a,seat:i,count:m})=>l`<li class="row">
    ${k(n.players[i])}
    <span class="grow"><b>${s(`award.${a}`)}</b>
      <small>${s("shared.to",{name:o(n.players[i]),text:s(`award.${a}.about`,{count:m})})}</small></span>
  </li>`;return l`<div class="honors">
    ${e.length>0&&l`<h3>${s("results.awards")}</h3><ul class="list awards">${e.map(r)}</ul>`}
    ${n.tally.length>0&&l`<h3>${s("tally.title")}</h3>${He(n)}`}
  </div>`}function He(t){let e=n=>l`<li class="row">
    <span class="avatar">${h(`avatar/${n.avatar}`)}</span>
    <b class="grow">${S(n)}</b><span class="score">${n.wins}</span></li>`;return l`<ol class="list" aria-label=${s("tally.title")}>${t.tally.map(e)}</ol>`}function Ge({view:t}){let[e,n]=C(!1),o=()=>{w(),f("clear_tally")},r=l`<p>${s("tally.clear.ask")}</p>
    <button key="sure" class="danger" onClick=${o}>${s("tally.clear")}</button>
    <button key="cancel" onClick=${()=>n(!1)}>${s("cancel")}</button>`;return l`${He(t.room)}
    ${T(t)&&(e?r:l`<button key="ask" onClick=${()=>n(!0)}>${s("tally.clear")}</button>`)}`}var Kt=({match_winners:t,team:e})=>t.length>0?t:e;function mt(t){let e=t.table?.outcome;return!!e&&Kt(e).some(n=>gt(t,n))}function Xt(t,e){let{players:n,rules:o}=t.room,[r,a]=[t.phase==="match_over",Kt(e)],i=new Set(a.map(p=>n[p].team??p)).size===1,m=a.map(p=>n[p]).filter(p=>!A(t,p)),c=m.length<a.length;if(i&&c)return o.partners?s(r?"results.our_match":"results.our_round"):s(r?"results.my_match":"results.my_round");let u=new Intl.ListFormat(xt).format(m.map(p=>p.name));return c?s("results.tied_match",{name:u}):s(r?"results.match":o.partners?"results.team":"event.out",{name:u,count:a.length})}function We({view:t,table:e,outcome:n}){let{players:o,rules:r}=t.room,[a,i]=[t.phase==="match_over",Kt(n)],m=e.seconds_left===null?`results.${r.scoring}`:"results.timed",c=l`<div class="winners">${i.map(u=>k(o[u],!0))}</div>`;return l`<main class="page ${a?"match-over":""} ${mt(t)?"won":""}" tabindex="-1">
    ${mt(t)&&Ee(a?72:24)}
    <div class="scroll results" tabindex="0">
      <div class="hello">
        ${a?Pe(t,e,i):c}
        <div role="status"><h2>${Xt(t,n)}</h2></div>
        ${!a&&l`<p>${s(m,{target:r.target})}</p>`}
        ${t.room.waiting.map(({id:u})=>L(t,u)&&l`<p>${X(t,u)}</p>`)}
      </div>
      <div>
        <${Bt} view=${t} table=${e} outcome=${n} />
        ${a&&Ne(t,n)}
      </div>
    </div>
    <footer><${Un} view=${t} /></footer>
  </main>`}function Un({view:t}){if(t.room.kiosk)return l`<p class="waiting">${s("results.soon")}</p>`;if(t.paused)return l`<p class="small">${Q(t)}</p>${lt(t)}`;let e=(n,o="primary")=>l`<button key=${n} class=${o} onClick=${()=>f(n)}>${s(`results.${n}`)}</button>`;if(t.phase==="round_over"){let n=l`<button key="finish" aria-haspopup="dialog" onClick=${()=>y({sheet:"end"})}>${s("finish.button")}</button>`;return l`${T(t)&&n}${e("next_round")}`}return l`${T(t)&&e("end_match","")}${e("rematch")}`}var qn={turn:[[784,0],[1175,.14]],round_over:[[523,0],[659,.11],[784,.22],[1047,.33]],match_over:[[523,0],[659,.12],[784,.24],[1047,.36],[784,.6],[1047,.72],[1319,.96],[1568,.96]]},Dn=[[1,.16,.9],[2,.04,.4],[4,.015,.12]],ut,je,Lt;function Fe(){let t=R(),e=yt(t)?.id,n=t?.phase!==Lt&&(Lt==="playing"||Lt==="round_over");!t||t.paused||t.me.shared?.handing_over||!rt()?Ue():e!==void 0&&e!==je?At("turn"):n&&mt(t)&&At(t.phase==="match_over"?"match_over":"round_over"),t&&n&&mt(t)&&st([60,60,60,60,260]),[je,Lt]=[e,t?.phase]}function Ue(){ut?.disconnect(),ut=void 0}function At(t){if(Ue(),E?.state==="running"){ut=E.createGain(),ut.connect(E.destination);for(let[e,n]of qn[t]){let o=E.currentTime+n;for(let[r,a,i]of Dn){let[m,c]=[E.createOscillator(),E.createGain()];m.frequency.value=e*r,c.gain.setValueAtTime(0,o),c.gain.linearRampToValueAtTime(a,o+.008),c.gain.exponentialRampToValueAtTime(1e-4,o+i),m.connect(c).connect(ut),m.start(o),m.stop(o+i)}}}}var z,Qt;function De({target:t}){let e=t instanceof Element&&t.closest("button, input, select");e&&(z=e.getBoundingClientRect(),Qt=void 0)}var qe=(t,e,n)=>Math.max(t,Math.min(e,n));function Ye(){let t=document.querySelector(".notice p");if(!(t instanceof HTMLElement)||!z||t===Qt)return;Qt=t;let e=document.querySelector(".seats")?.getBoundingClientRect()??new DOMRect,n=e.right<=z.left,[o,r]=n?[e.right+10,0]:[10,e.bottom],{clientWidth:a}=document.documentElement;t.className="pointing",t.style.maxWidth=`${Math.min(300,a-o-10)}px`;let{offsetWidth:i,offsetHeight:m}=t,c=z.x+z.width/2,u=qe(o,c-i/2,a-10-i),p=z.top-10-m;t.classList.toggle("below",p<r),t.style.left=`${u}px`,t.style.top=`${p<r?z.bottom+10:p}px`,t.style.setProperty("--tail",`${qe(22,c-u,i-22)}px`)}var[Yn,Vn]=[14,26];function Ve({view:t,table:e}){let{id:n,hand:o,shared:r}=t.me,a=r&&o&&s("shared.whose",{name:x(t,n)?.name}),i=Jn(t,e);return l`<div class="turn">
    <p id="turn" role="status" class=${i.length<=Yn?"short":i.length>Vn?"long":""}>${a&&l`<small>${a}</small>`}${i}</p>
    ${e.time_left!==null&&!t.paused&&l`<${Zt} />`}
    ${r&&zn(t,r)}
  </div>`}function zn(t,e){let n=U(t),o=n[(n.findIndex(({id:i})=>i===t.me.id)+1)%n.length],r=O(t)?void 0:yt(t),a=e.cover&&r||o;return l`<button key=${a.id} class="switch ${r?"due":""}" aria-label=${s("shared.switch",{name:a.name})}
    onClick=${()=>f("pass_phone",{player:a.id})}>${$("swap")}${k(a)}</button>`}function Jn(t,e){let{held:n,drawn:o,moves:r=[]}=t.me;if(t.paused)return s("turn.paused");if(et(t))return s("turn.call");let a=t.room.players[e.exposed??-1];if(n)return a?s("turn.held",{name:a.name}):s("lock.settling");if(!O(t))return V(t)?s("turn.jump"):s("turn.other",{name:t.room.players[e.turn??0].name});if(e.penalty){let i=r.includes("challenge")?"turn.challenge":V(t)?"turn.stack":"turn.take";return s(i,{count:e.penalty})}return e.run?s("turn.run",{number:e.top[1]}):o?s(r.includes("pass")?"turn.drawn":"turn.forced"):s(V(t)||!r.includes("draw")?"turn.mine":"turn.draw")}function Zt(){let[,t]=C(0);G(()=>{let n=setInterval(()=>t(performance.now()),250);return()=>clearInterval(n)},[]);let e=Math.max(0,Math.ceil((g.deadline-performance.now())/1e3));return l`<b role="timer" class=${e<=5?"urgent":""} aria-label=${s("rule.timer.seconds",{count:e})}>${e}</b>`}function ze({view:t,table:e}){let n=x(t,t.me.id);if(!n)return null;let o=U(t).filter(i=>i!==n),r=i=>St(i,()=>f("pass_phone",{player:i.id})),a=s("turn.other",{name:t.room.players[e.turn??0].name});return l`<div class="cover">
    <${Z} />
    <div class="handing" role="status">
      <h2>${O(t)?a:s("shared.pass",{name:n.name})}</h2>
      <p>${t.paused?Q(t):O(t)?s("shared.others_away"):a}</p>
    </div>
    ${e.time_left!==null&&!t.paused&&l`<div class="turn"><${Zt} /></div>`}
    ${t.paused&&l`<div class="buttons">${lt(t)}</div>`}
    <button key=${n.id} class="show" data-wary onClick=${()=>f("show_cards")}>
      <span class="portrait">${k(n)}</span>
      <span class="words">${$("look")}<span>${s("shared.show",{name:n.name})}</span></span>
    </button>
    <div class="claims">${o.map(r)}</div>
  </div>`}var Je=t=>t.startsWith("catch");function Ke(t,e,n,o){return l`<button key="${e} ${t.me.id}" class=${n} disabled=${!at(t).includes(e)} ...${D(t,[e])}
    onClick=${r=>Le(e,r)}>${o}</button>`}function te(t,e){let n=O(t)&&e.penalty>0&&l`<b class="penalty" aria-hidden="true">+${e.penalty}</b>`,o=l`<span class="deck">${h("card/back")}${n}</span><span class="word">${s("play.draw")}</span>`;return Ke(t,"draw","draw",o)}function Xe({view:t,table:e,drawing:n}){let{id:o,seat:r=-1,shared:a}=t.me,i=x(t,o),m=[...(t.me.moves??[]).filter(u=>u==="pass"||u==="challenge").map(u=>Ke(t,u,`primary ${u}`,s(`play.${u}`))),...Kn(t,e)],c=i&&l`<div class="self">${O(t)&&h("car")}${k(i)}<span class="grow"><b>${S(i)}</b>
    <small>${r>=0&&s("rule.target.points",{count:e.scores[r]})}</small></span></div>`;return l`<div class="dock">
    ${n?l`<i key="gap" class="draw" />`:!a?.handing_over&&te(t,e)}
    <div key="extras" class="extras">${m.length>0?m:!a?.handing_over&&c}</div>
    ${Xn(t,e)}
  </div>`}function Kn(t,e){let{id:n,moves:o=[],shared:r}=t.me,a=o.some(Je)?[{id:n,calls:o}]:r?.players??[],i=t.room.players[e.exposed??0];return a.flatMap(({id:m,calls:c})=>{let[u,p]=[c.find(Je),x(t,m)];if(!u||!p)return[];let d=s("play.catch",{name:i.name}),b=o.includes(u);return l`<button key="${u} ${m}" class="danger catch" onClick=${()=>qt(u,m)}
      aria-label=${b?d:vt(t,m,d)}>
      ${b?l`${s("play.catch.short")}${S(i)}`:l`${k(p)}<small>${s("play.catch.short")}</small>`}
    </button>`})}function Xn(t,e){let{me:n,room:o}=t,r=n.shared?.players.find(({calls:d})=>d.includes("uno")),a=x(t,r?.id??g.caller??n.id),i=a?o.players.indexOf(a):-1,m=a?.id===n.id,c=r||m&&n.moves?.includes("uno"),u=r||e.exposed===i||m&&n.held?"urgent":"",p=n.shared&&a&&(c||e.called.includes(i));return l`<button key="uno ${a?.id}" class="uno ${e.called.includes(i)?"called":u}"
    aria-label=${s("play.uno")} aria-describedby=${p?"caller":void 0} disabled=${!c}
    onClick=${()=>qt("uno",a?.id)}>${s("play.uno")}${p&&l`<span id="caller">${S(a)}</span>`}</button>`}var[Qn,Zn,to,eo]=[50,56,84,124],J=1.5,[no,Qe]=[.8,1.22];function oo(t,e,n){for(let o=eo;o>=Zn;o-=2){let r=Ze(t,e,o,no*o);if(J*o+8+(r-1)*(Qe*o+12/2)<=n)return{size:o,rows:r}}}function ro(t,e,n){let o=i=>Ze(t,e,i,44),r=i=>J*i+Math.max(8,(o(i)-1)*Math.max(44,.66*i)),a=to;for(;a>Qn&&r(a)>n;)a-=2;return{size:a,rows:o(a)}}var Ze=(t,e,n,o)=>Math.ceil(t/Math.max(1,Math.floor((e-n)/o)+1));function tn(t,e,n){let o=e-20,r=n-12-10,a=oo(t,o-10,r),{size:i,rows:m}=a??ro(t,o,r),c=Math.ceil(t/m),u=Math.max(44,Math.min(1.04*i,(o-(a?10:0)-i)/Math.max(1,c-1))),p=Math.max(44,Math.min(J*i,(r-J*i)/Math.max(1,m-1))),d=16+Math.max(0,(r-J*i-(m-1)*p)/2),b=m===1?12:Math.min(12,p-(a?Qe*i:44)),B=H=>d+Math.floor(H/c)*p,v=H=>{let[q,ht]=[Math.floor(H/c),H%c],ot=Math.min(c,t-q*c),ie=ht-(ot-1)/2,Wt=a||m===1?ie/Math.max(2.5,ot/2):0,In=(e-i)/2+ie*u;return{transform:`translate(${Math.round(In)}px, ${Math.round(B(H))}px)`,width:Math.ceil(ht===ot-1?i:Math.min(i,u)),height:Math.ceil(q===m-1?J*i:p-b),"--fan":`translateY(${Wt*Wt*8-4}px) rotate(${Wt*5}deg)`}},M=Math.floor(B(t-1)+J*i),_={"--size":`${i}px`,"--lift":`${-b}px`,"--depth":`${M}px`};return{place:v,topOf:B,style:_,scrolls:M>n}}var so=12,ao=40,It=null,pt=null;function en(){let t=R();return JSON.stringify([t?.turn,t?.paused,t?.me.hand,g.sheet])}function nn(t,e){t.querySelector("img")?.style.setProperty("--drag",`${-e}px`),t.toggleAttribute("data-dragged",e>0)}function on(t,e){let n=({isPrimary:r,currentTarget:a})=>r&&It?.card===a?It:null,o=r=>{n(r)&&(It=null),nn(r.currentTarget,0)};return{onPointerDown({isPrimary:r,button:a,currentTarget:i,pointerId:m,clientX:c,clientY:u}){pt=null,!(e||!r||a!==0)&&(It={card:i,x:c,y:u,moment:en()},i.setPointerCapture(m))},onPointerMove(r){let a=n(r);a&&(Math.hypot(r.clientX-a.x,r.clientY-a.y)>so&&(pt=a.card),pt&&nn(r.currentTarget,Math.max(0,a.y-r.clientY)))},onPointerUp(r){let a=n(r);o(r),!(!a||a.moment!==en())&&(a.y-r.clientY<Math.max(ao,Math.abs(r.clientX-a.x))||(pt=a.card,t(r)))},onPointerCancel:o,onClick(r){(r.detail===0||pt!==r.currentTarget)&&t(r)}}}function rn(t,e){let n=[...t];for(let o of e)n.includes(o)&&n.splice(n.indexOf(o),1);return n}function lo(t,e,{me:n,events:o}){let[r,a]=[t.me.hand??[],n.hand??[]],i=o.filter(({seat:p})=>p===n.seat),m=(...p)=>i.some(({kind:d})=>p.includes(d));if(!m("draw","penalty"))return String(a)===String(r)?e:[];let c=i.flatMap(({kind:p,card:d})=>p==="play"&&d?d:[]),u=rn(a,rn(r,c));return o.some(({kind:p})=>p==="deal")?[]:m("play","draw")?u:[...e,...u]}function sn(t){let e=j({view:t,cards:[]}),{view:n,cards:o}=e.current;t!==n&&(e.current={view:t,cards:lo(n,o,t)});let{hand:r=[],drawn:a}=t.me,i=e.current.cards.length===0&&a?[a]:e.current.cards,m=c=>r.lastIndexOf(r[c])-c<i.filter(u=>u===r[c]).length;return[...r.keys()].filter(m)}function an({view:t,cards:e}){let n=j(null),[[o,r],a]=C([0,0]);W(()=>{let v=n.current,M=()=>a([v.clientWidth,v.clientHeight]),_=new ResizeObserver(M);return _.observe(v),M(),()=>_.disconnect()},[]);let{place:i,topOf:m,style:c,scrolls:u}=tn(e.length,o,r),p=sn(t),d=[...e.keys()].filter(v=>Y(t.me.moves??[],e[v]).length>0);W(()=>{n.current&&d.length>0&&uo(n.current,d.map(m))},[`${d} of ${e}`,o,r]);let b=t.table?.exposed===null&&e.length!==2?"leaving thrown":"leaving",B=(v,M)=>{let _=`${v}.${M-e.indexOf(v)}`,H=d.includes(M),q=M===e.indexOf(v),ht=g.sent?.key===_?b:g.picking?.key===_?"picked":H?"fits":"";return l`<button key=${_} class=${ht} style=${i(M)} aria-label=${P(v)}
      ...${p.includes(M)?{"data-new":"","aria-describedby":"new"}:{}}
      ...${D(t,q&&!g.picking?Y(at(t),v):[])}
      aria-disabled=${Y(at(t),v).length?void 0:"true"}
      ...${on(ot=>Ae(t,{card:v,key:_},ot),u)}>${h(`card/${v}`)}</button>`};return l`<div class="hand ${u?"scrolls":""}" role="group" aria-label=${s("play.hand")}
    aria-describedby="turn" tabindex="-1" ref=${n} style=${c} onKeyDown=${po}>${o>0&&e.map(B)}</div>`}function uo(t,e){let n=Math.max(...e)+44+10-t.clientHeight;t.scrollTop=Math.min(Math.max(t.scrollTop,n),Math.min(...e)-12)}function po(t){let e=[...t.currentTarget.querySelectorAll("button")],n=e.findIndex(r=>r.matches(":focus")),o={ArrowLeft:n-1,ArrowRight:n+1,Home:0,End:e.length-1}[t.key];o!==void 0&&e[o]?.focus()}var fo=["reverse","rotate","reshuffle","hand_over","take_back"];function Rt(t,{kind:e,seat:n=-1,target:o=-1,player:r,card:a,color:i,cards:m}){let{players:c}=t.room,u=c[n]??x(t,r),p=e==="play"&&a?.[0]==="W"?"play_wild":e,b=A(t,u)&&!fo.includes(e)?`you.${p}`:A(t,c[o])?`to_you.${p}`:`event.${p}`;return s(b,{name:u?.name,target:c[o]?.name,card:a&&P(a),color:i&&s(`color.${i}`),count:m})}function ln({view:t,table:e}){let{players:n}=t.room,o=t.me.seat??-1,r=n.map((m,c)=>(o+1+c)%n.length).filter(m=>m!==o),a=m=>{let c=n[m],u=e.counts[m],p=e.called.includes(m),d=c.team!==null&&c.team===n[o]?.team,b=[s("play.cards",{count:u}),p&&s("play.called"),d?s("player.partner"):ct(c),c.away&&s("player.away")];return l`<li key=${c.id} id="seat-${m}"  aria-current=${m===e.turn}>
      <span class="face" aria-hidden="true">
        ${r.length<=3&&ho(u)}${k(c)}
        <b key=${u} class="count ${u===1?"last":""}">${u}</b>
        ${p?l`<b class="flag called">UNO</b>`:d&&l`<b class="flag">♥</b>`}
      </span>
      ${S(c)}<span class="unseen">: ${b.filter(Boolean).join(", ")}</span>
    </li>`},i=r.length>5?"many":r.length<=3?"few":"";return l`<div class="seats ${i}">
    ${i==="few"&&$o(r,e)}
    <ul aria-label=${s("sheet.players")}>${r.map(a)}</ul>
  </div>`}function $o(t,{turn:e,direction:n}){let o=t.indexOf(e??-1),a={"--along":`${100*(o<0?.5-.6*n:(o+.5)/t.length)}%`,"--heading":`${n}`};return l`<div class="road"><span class=${o<0?"gone":""} style=${a}>${h("car")}</span></div>`}function ho(t){let e=Math.min(t,9),n=o=>l`<i style=${{transform:`rotate(${(o-(e-1)/2)*15}deg)`}}>${h("card/back")}</i>`;return l`<span class="backs">${[...Array(e).keys()].map(n)}</span>`}function cn({view:t,table:e,drawing:n,told:o}){let r=j(null),a=t.events.filter(i=>i.kind==="play").pop();return W(()=>{let i=r.current?.querySelector("img"),m=document.getElementById(`seat-${a?.seat}`)??document.querySelector(".hand");if(!a||!i||!m)return;let[c,u]=[m.getBoundingClientRect(),i.getBoundingClientRect()],p=c.x+c.width/2-u.x-u.width/2,d=a.seat===t.me.seat?1:.3;Dt(i,{transform:[`translate(${p}px, ${c.y-u.y}px) scale(${d}) rotate(-20deg)`,"none"]})},[a?.n]),l`<div class="stage ${n?"drawing":""}">
    <div class="facts">
      <p class="fact color">${e.color?h(`suit/${e.color}`):l`<b>?</b>`}
        <span>${s(e.color?`color.${e.color}`:"play.no_color")}</span></p>
      <div class="pile" ref=${r}>
        ${h(`card/${e.top}`,s("play.top",{card:P(e.top)}))}
        ${e.penalty>0&&!n&&l`<b key=${e.penalty} class="penalty">+${e.penalty}</b>`}
      </div>
      ${n&&te(t,e)}
      ${go(t,e)}
    </div>
    ${o&&l`<${Z} />`}
    <div class="news" role="log">${yo(t)}</div>
  </div>`}function go(t,{turn:e,direction:n}){let{players:o}=t.room,r=o[((e??0)+n+o.length)%o.length];return l`<p key="next" class="fact next">${h(fe(r))}
    <span><small>${s("play.next")}</small> ${A(t,r)?s("player.you"):S(r)}</span></p>`}function yo(t){let e=g.news.map(({cause:o})=>o?.n),n=o=>o.cause?.n?l`<p key=${o.n} class="caused"><span>${Rt(t,o.cause)}</span> <span>${Rt(t,o)}</span></p>`:l`<p key=${o.n}>${Rt(t,o)}</p>`;return g.news.filter(({n:o})=>!e.includes(o)).map(n)}function mn({view:t,table:e}){let n=(m,c)=>{if(!t.me.free_seats?.includes(m.id))return null;let u=s("watch.take",{name:m.name});return l`<button key=${m.id} class="row" aria-label=${u} aria-describedby="offer-${c}"
      onClick=${()=>f("take_seat",{player:m.id})}>
      ${k(m)}<span class="grow"><b>${u}</b> <small id="offer-${c}">
        ${s("play.cards",{count:e.counts[c]})} · ${s("rule.target.points",{count:e.scores[c]})}
      </small></span></button>`},o=x(t,t.me.id)?.name.replace(/ \d+$/,"")??"",r=t.room.players.some(({id:m,bot:c,away:u})=>!c&&!u&&!L(t,m)),a=(t.room.controls||r)&&xe(t,o),i=async m=>(await tt(t.me.id??-1)).ok&&Tt(m,!!t.me.shared);return l`<div class="watching scroll"><p>${X(t)}</p>
    ${a&&St(a,()=>i(a))}${t.room.players.map(n)}</div>`}function un({view:t,table:e}){let{hand:n,shared:o,moves:r=[]}=t.me,a=n?.length??0,i=!o?.handing_over&&Ie(t,e),m=!!n&&r.includes("draw")&&!V(t)&&!i,c=[a>18?"huge":a>8&&"large",de().length>0&&"told",n&&(O(t)?"mine":V(t)&&"jump"),n&&et(t)&&"calling",o&&"shared"];return l`<main class="play ${c.filter(Boolean).join(" ")}" tabindex="-1">
    <${o?.handing_over?ze:bo} view=${t} table=${e} question=${i} drawing=${m} />
    <${Xe} view=${t} table=${e} drawing=${m} />
    <span id="hint" hidden>${s("aid.hint")}</span>
    <span id="new" hidden>${s("play.new")}</span>
  </main>`}function bo({view:t,table:e,question:n,drawing:o}){let{id:r,hand:a}=t.me;return l`<div class="fair" /><div class="tray" />
    <${ln} view=${t} table=${e} />
    <${cn} view=${t} table=${e} drawing=${o} told=${!n} />
    <${Ve} view=${t} table=${e} />
    ${n}
    ${a?l`<${an} key=${r} view=${t} cards=${a} />`:l`<${mn} view=${t} table=${e} />`}`}function ee(){let e=(window.speechSynthesis?.getVoices()??[]).filter(({lang:n,localService:o})=>o&&n.split(/[-_]/)[0]===xt);return e.find(n=>n.default)??e.find(({lang:n})=>n===navigator.language)??e[0]}var dt=()=>K("speech")==="on";function nt(t){window.speechSynthesis?.cancel();let e=dt()&&t&&ee();e&&speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(t),{voice:e,lang:e.lang}))}var pn="";function dn(){if(!dt())return;let t=R(),e=t?ko(t):"",n=t?`${t.phase} ${e&&t.turn} ${e}`:"";n!==pn&&nt(e),pn=n}function ko(t){let{table:e,me:n}=t;return!e||t.paused?"":e.outcome?Xt(t,e.outcome):n.shared?.handing_over?s("shared.pass",{name:x(t,n.id)?.name}):et(t)?s("turn.call"):O(t)?vt(t,n.id,xo(t,e)):""}function xo({room:t,me:e},n){if(!n.color)return s("pick.color");if(n.run)return s("turn.run",{number:n.top[1]});if(e.drawn)return s(vo(t.rules)?"turn.forced":"turn.drawn");if(!n.penalty)return s("spoken.turn");let o=e.moves?.includes("challenge")?"turn.challenge":t.rules.stacking?"turn.stack":"turn.take";return s(o,{count:n.penalty})}var vo=t=>(t.force_play||t.draw==="until_playable")&&!t.plain_finish;var ne=t=>s(t?"rule.timer.seconds":"rule.timer.none",{count:t}),hn=(t,e)=>t.rules[e],gn=({room:t,choices:e})=>Object.values(e.groups).flat().filter(n=>hn(t,n)!==e.usual[n]),oe=t=>s(`preset.${t.preset??"custom"}`);function yn(t){let[e,{timer:n}]=[gn(t).length,t.room];return[e&&s("rules.changed",{count:e}),n&&ne(n)].filter(Boolean).join(" · ")}function bn({view:t}){let{room:e,choices:n}=t,o=T(t)&&t.phase==="lobby",r=gn(t),a=([m,c])=>l`<h3>${s(`group.${m}`)}</h3>
    <div class="list">${c.map(u=>fn(t,u,o))}${m==="turn"&&$n(t,o)}</div>`,i=l`<div class="in-force">${h(`preset/${e.preset??"standard"}`)}
      <div><h3>${oe(e)}</h3><p>${s("rules.basics")}</p></div></div>
    ${(r.length>0||e.timer>0)&&l`<div class="list">${r.map(m=>fn(t,m,!1))}${e.timer>0&&$n(t,!1)}</div>`}`;return l`${o?To(t):i}
    <details class="single-rules">
      <summary class="row setting">${$("rules")}<span class="grow"><b>${s("rules.single")}</b> <small>
        ${r.length?s("rules.changed",{count:r.length}):s("rules.unchanged")}</small></span></summary>
      ${Object.entries(n.groups).map(a)}
    </details>`}function To({room:t,choices:e}){let n=t.target_chosen?{target:t.rules.target}:void 0,o=r=>l`<label class="preset">
    <input type="radio" name="preset" checked=${r===t.preset}
      onClick=${()=>f("set_rules",{preset:r,options:n})} />
    <span>${h(`preset/${r}`)}
      <span><b>${s(`preset.${r}`)}</b> <small>${s(`preset.${r}.about`)}</small></span></span>
  </label>`;return l`<div class="presets pictured" role="radiogroup" aria-label=${s("rules.presets")}>${e.presets.map(o)}</div>`}function fn({room:t,choices:e},n,o){let[r,a]=[`rule.${n}`,hn(t,n)],m={about:s(typeof a=="string"?`${r}.${a}.about`:`${r}.about`),changed:a!==e.usual[n]},c=p=>f("set_rules",{options:{[n]:p}}),u=p=>typeof p=="number"?String(p):s(p===!0?"rule.on":p?`${r}.${p}`:"rule.off");return o?typeof a=="boolean"?N(r,a,c,m):it(r,a,e.options[n],u,c,m):zt(s(r),u(a),m)}function $n({room:t,choices:e},n){let o={about:s("rule.timer.about"),changed:t.timer>0};if(!n)return zt(s("rule.timer"),ne(t.timer),o);let r=[...new Set([...e.timers,t.timer])].sort((a,i)=>a-i);return it("rule.timer",t.timer,r,ne,a=>f("set_rules",{timer:a}),o)}function Pt(){return l`<button class="row wide" aria-haspopup="dialog" onClick=${()=>y({sheet:"add_player"})}>
    ${$("add")}${s("sheet.add_player")}</button>`}var Et=({cover:t})=>N("shared.cover",t,e=>f("set_cover",{cover:e}));function kn({view:t}){let{fields:e,submit:n,button:o,refused:r}=Se(t,w);return l`<form class="rename" onSubmit=${n}>${e}${Ct(r)}${o}</form>`}function ft(t){return({view:e})=>{let[n,o]=C(e.me.id),r=i=>l`<label class="preset">
      <input type="radio" name="who" checked=${i.id===n} onClick=${()=>o(i.id)} />
      <span>${k(i)}<b>${S(i)}</b></span></label>`,a=l`<div class="presets who" role="radiogroup" aria-label=${s("shared.who")}>${U(e).map(r)}</div>`;return l`${e.me.shared&&a}<${t} key=${n} view=${e} player=${x(e,n)} />`}}function Nt(t){let e=Te(t);return l`<a class="row wide" href=${e} target="_blank" rel="noopener">${$("screen")}
    <span class="grow"><b>${s("menu.table")}</b> <small>${location.host}${e}</small></span></a>`}function re(t,e){F(t,e?"on":"off"),y()}function Ht(t){let e=n=>{re("speech",n),nt(t)};return N("aid.speech",dt(),e,ee()?{}:{about:s("aid.no_voice")})}var Gt=()=>N("aid.hints",Ut(),t=>re("hints",t));function xn(){let t=async e=>{re("chime",e),await $e(),rt()&&R()&&At("turn")};return N("aid.chime",rt(),t)}var I=(t,e)=>l`<span class="example ${e??""}">${h(`card/${t}`)}${e&&$(e==="fits"?"check":"close")}</span>`,$t=(t,e)=>l`${t}${$("next")}${e}`,vn={"how.match":()=>$t([I("R7")],[I("R2","fits"),I("B7","fits"),I("G4","misfits")]),"how.draw":()=>l`${I("R7")}<i />${$t([I("G4","misfits"),I("Y1","misfits")],[I("back")])}`,"how.wild":()=>$t([I("W","fits")],[l`<span class="suits">${Object.values(kt).map(t=>h(`suit/${t}`))}</span>`]),"how.call":()=>$t([I("B3")],[l`<b class="uno">${s("play.uno")}</b>`]),"how.win":t=>$t([I("B3","fits")],[l`<span class="winners">${t&&k(t,!0)}${$("crown")}</span>`])};function Tn({view:t}){let[e,n]=C(0),o=Object.keys(vn),[r,a]=[s(o[e]),e===o.length-1];return G(()=>nt(r),[r]),l`<div key=${e} class="lesson" aria-hidden="true">${vn[o[e]](x(t,t.me.id))}</div>
    <p class="caption" role="status">${r}</p>
    <div class="steps">
      <button aria-label=${s("tutorial.back")} disabled=${e===0} onClick=${()=>n(e-1)}>${$("back")}</button>
      <span class="dots" aria-hidden="true">${o.map((i,m)=>l`<i class=${m===e?"here":""} />`)}</span>
      <button class="primary" aria-label=${s(a?"tutorial.done":"tutorial.next")}
        onClick=${a?w:()=>n(e+1)}>${$(a?"check":"next")}</button>
    </div>
    <div class="list">${Ht(r)}${Gt()}</div>`}function Sn(){let[t,e]=C(!K("tutorial"));G(()=>F("tutorial","offered"),[]),G(()=>e(t&&g.sheet!=="tutorial"),[g.sheet]);let n=()=>y({sheet:"tutorial"});return t?l`<div class="offer">
    <button class="row" aria-haspopup="dialog" onClick=${n}>${h("preset/junior")}${s("tutorial.offer")}</button>
    <button class="round" aria-label=${s("tutorial.decline")} onClick=${()=>e(!1)}>${$("close")}</button>
  </div>`:null}var So=500;function se({target:t,minutes:e}){return e?s("length.minutes",{count:e}):s(t?"rule.target.points":"rule.target.none",{count:t})}var Cn=t=>s("length.about",{count:t.estimate}),Mn=({target:t,minutes:e})=>f("set_rules",{options:{target:t},minutes:e});function _n({view:t}){let{lengths:e,rules:n,minutes:o}=t.room,r=e.find(d=>d.target===n.target&&d.minutes===o);if(!r)return null;let a=l`<h2 id="length">${s("length.title")}</h2>`;if(!T(t))return l`<section class="length"><div class="heading">${a}
      <p><b>${se(r)}</b> <small>${Cn(r)}</small></p></div></section>`;let i=e.filter(d=>d.target&&!d.minutes),m=i.includes(r)?r.target:So,c=e.filter(d=>!i.includes(d)||d.target===m),u=d=>{let b=d.minutes?"length.unit":d.target?"length.points":"length.round";return l`<label class="preset">
      <input type="radio" name="length" checked=${d===r} onClick=${()=>Mn(d)}
        aria-label="${se(d)}, ${Cn(d)}" />
      <span aria-hidden="true"><b>${d.minutes||d.target||1}</b> <small>${s(b)}</small>
        <small class="estimate">${s("length.short",{count:d.estimate})}</small></span></label>`},p=l`<select aria-label=${s("length.score")} value=${m}
    onChange=${d=>Mn(i[d.currentTarget.selectedIndex])}>
    ${i.map(d=>l`<option value=${d.target}>${se(d)} · ${s("length.short",{count:d.estimate})}</option>`)}</select>`;return l`<section class="length">
    <div class="heading">${a}${i.includes(r)&&p}</div>
    <div class="chips" role="radiogroup" aria-labelledby="length">${c.map(u)}</div>
  </section>`}function Bn({view:t}){let{room:e}=t,n=U(t).some(({name:o,avatar:r})=>o.startsWith(s(`animal.${r}`)));return l`<main class="page" tabindex="-1">
    <div class="scroll lobby">
      <div class="crest">${h("logo")}</div>
      <${_n} view=${t} />
      <${Sn} />
      <div class="tiles">
        ${wn("invite",e.code,s("invite.about"))}
        ${wn("rules",oe(e),yn(t))}
      </div>
      <${_t} view=${t}>
        <div class="menu">
          ${n&&On("name","name")}${Pt()}${On("tutorial","help")}${Nt(t)}
        </div>
        ${wt(t)}
        ${t.me.shared&&Et(t.me.shared)}
      <//>
    </div>
    <footer>${T(t)?Co(t):l`<p class="waiting" role="status">${Mo(t)}</p>`}</footer>
  </main>`}function On(t,e){return l`<button key=${t} class="row wide" aria-haspopup="dialog" onClick=${()=>y({sheet:t})}>
    ${$(e)}${s(`sheet.${t}`)}</button>`}function wn(t,e,n){return l`<button class="tile ${t}" aria-label=${s(`sheet.${t}`)} aria-describedby=${t}
    aria-haspopup="dialog" onClick=${()=>y({sheet:t})}>
    <span class="label">${$(t)}${s(`sheet.${t}`)}</span>
    <span id=${t}><b>${e}</b> <small>${n}</small></span>
  </button>`}function Co(t){let e=t.room.players.length<t.choices.min_seats;return l`${e&&l`<p class="small">${s("refusal.too_few_players")}</p>`}
    ${Ot(t)}
    <button key="start" class="primary" disabled=${e} onClick=${()=>f("start")}>${s("lobby.start")}</button>`}function Mo(t){let e=x(t,t.room.host);return t.me.seat===void 0?X(t):e?s("lobby.waiting",{name:e.name}):s("lock.settling")}function _o({view:t}){let[e]=t.me.claims??[],n=x(t,e);if(!n)return Oo(t)??l`<${wo} view=${t} />`;let o=r=>()=>f("answer_claim",{player:e,approve:r});return l`<aside class="claim" key=${e}>
    <p role="status">${s(L(t,e)?"claim.move":"claim.question",{name:n.name})}</p>
    <button onClick=${o(!1)}>${s("claim.deny")}</button>
    <button class="primary" onClick=${o(!0)}>${s("claim.allow")}</button>
  </aside>`}function Oo(t){let e=x(t,t.me.claim)?.name;return e===void 0?null:l`<aside class="claim" key="own">
    <p role="status"><b>${s("claim.asked",{name:e})}</b> <small>${ke(t)}</small></p>
    <button onClick=${()=>he()}>${s("cancel")}</button>
  </aside>`}function wo({view:t}){let e=(t.me.taken??[]).map(i=>`${t.room.code} ${i}`),n=(pe("moved")??[]).filter(i=>e.includes(i)),o=e.findIndex(i=>!n.includes(i)),r=x(t,t.me.taken?.[o]);if(!r)return null;let a=()=>{ue("moved",[...n,e[o]]),y()};return l`<aside class="claim" key=${e[o]}>
    <p role="status">${s("told.moved",{name:r.name})}</p>
    <button onClick=${a}>${s("told.ok")}</button>
    ${ve(r,()=>Tt(r,!0))}
  </aside>`}function Ln({view:t,player:e}){let[n,o]=C(e.name),[r,a]=C(null);return l`<form class="rename" onSubmit=${async m=>{m.preventDefault();let c=await ye("set_name",{name:n},e.id);if(!c.ok)return a(c.reason);t.me.shared||F("name",n),w()}}>
    ${Ce(n,m=>o(m.currentTarget.value))}
    ${Ct(r)}
    <button class="primary">${s("name.save")}</button>
  </form>`}function ae(t,e,n){w(),f(t,e,n)}var Bo={menu:Lo,rules:bn,players:({view:t})=>l`<${_t} view=${t} />${T(t)&&l`<h3>${s("lobby.bots")}</h3>${Ot(t)}`}`,invite:Eo,add_player:kn,react:ft(Io),avatar:ft(Ro),name:ft(Ln),leave:ft(Po),tutorial:Tn,tally:Ge,end:Ao,new_match:({view:t})=>l`${An(t)}${le("new_match",()=>f("rematch"))}`};function Lo({view:t}){let e=T(t)&&t.table&&t.phase!=="match_over",n=(r,a)=>l`<button class="row" onClick=${()=>y({sheet:r})}>${a}${s(`sheet.${r}`)}</button>`,o=l`<button class="row" onClick=${()=>ae("pause")}>${$("pause")}${s("menu.pause")}</button>`;return l`<div class="menu">
      ${n("rules",$("rules"))}${n("players",$("players"))}
      ${n("invite",$("invite"))}${n("avatar",$("react"))}
      ${e&&!t.paused&&o}${e&&n("end",$("end"))}
      ${!t.room.nicknames&&n("name",$("name"))}${n("leave",$("leave"))}
      ${n("tutorial",$("help"))}${t.room.tally.length>0&&n("tally",$("crown"))}
      ${Pt()}${Nt(t)}
    </div>
    ${wt(t)}
    <div class="list">${xn()}${Ht(s("aid.speech"))}${Gt()}</div>
    ${t.me.shared&&Et(t.me.shared)}
    ${_e()}`}var An=t=>t.table&&l`<${Bt} view=${t} table=${t.table} />`;function Ao({view:t}){if(t.phase!=="playing"&&t.phase!=="round_over")return null;let e=t.table?.last_round;return l`${An(t)}
    <p>${s(e?"finish.already":`finish.${t.phase}`)}</p>
    ${!e&&l`<button class="primary" onClick=${()=>ae("finish")}>${s("finish.button")}</button>`}
    ${le("end_match",()=>f("end_match"))}`}function Io({view:t,player:e}){let n=o=>l`<button onClick=${()=>ae("react",{reaction:o},e.id)}>
      ${h(`reaction/${o}`)}${s(`reaction.${o}`)}</button>`;return l`<div class="reactions">${t.choices.reactions.map(n)}</div>`}function Ro({view:t,player:e}){return Me(t,e.avatar,n=>{t.me.shared||F("avatar",String(n)),f("set_avatar",{avatar:n},e.id)})}function Po({view:t,player:e}){let n=t.me.shared&&s("shared.leave",{name:e.name});return le("leave",()=>tt(e.id),n)}function le(t,e,n=s(`confirm.${t}.about`)){return l`<p>${n}</p>
    <button class="danger" onClick=${()=>{w(),e()}}>${s(`confirm.${t}`)}</button>
    <button onClick=${w}>${s("cancel")}</button>`}function Eo({view:t}){let[e,n]=C(null);if(G(()=>{ge("invite").then(n)},[]),!e)return l`<div class="invitation"><div class="qr" /></div>`;if(!e.ok)return l`<p class="problem" role="alert">${s(`refusal.${e.reason}`)}</p>`;let o=e.modules.length,r=e.modules.flatMap((a,i)=>[...a].map((m,c)=>+m?`M${c} ${i}h1v1h-1z`:""));return l`<div class="invitation">
    <svg class="qr" viewBox="0 0 ${o} ${o}" role="img" aria-label=${s("invite.code")}>
      <path d=${r.join("")} /></svg>
    <p>${s(t.room.closed?"refusal.room_closed":"invite.hint")} <b>${e.url.replace("http://","")}</b></p>
  </div>`}function $i(){for(let t of[dn,Fe,Oe,Ye])ce.addEventListener("change",t);for(let t of["pointerdown","click"])addEventListener(t,De,!0);window.speechSynthesis?.addEventListener?.("voiceschanged",()=>y())}function hi(t){let{table:e}=t;return e?e.outcome?l`<${We} view=${t} table=${e} outcome=${e.outcome} />`:l`<${un} view=${t} table=${e} />`:l`<${Bn} view=${t} />`}export{Bo as CONTENTS,_o as ClaimQuestion,hi as playerScreen,$i as startListening};
